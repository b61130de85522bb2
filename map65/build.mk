# map65 embeds the markup, style and scripts of its HTML page.

$(BUILD)/obj/map65/html/page.o: $(wildcard $(addprefix map65/html/*.,html css js))
$(BUILD)/obj/map65/html/page.o: private COMPILE += -fno-lto
