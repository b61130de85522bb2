# The page of map65 --html in Chromium and Firefox. Nothing else needs these programs, so
# `make setup` leaves them out, and they are installed here if PATH lacks them.
# `make browser-test BROWSERS=firefox` tries only one.

.PHONY: browser-test screenshot

BROWSERS = chromium firefox
PUPPETEER_VERSION = 24.43.1
PUPPETEER = $(BUILD)/puppeteer-$(PUPPETEER_VERSION)

package_for = $(if $(shell command -v $1),,$2)
install_packages = $(if $(strip $1),$(apt_get) update && $(apt_get) install -y --no-install-recommends $1)
packages_of_chromium = $(call package_for,$(or $(CHROMIUM),chromium),chromium fonts-dejavu-core)
packages_of_firefox = $(call package_for,$(or $(FIREFOX),firefox-esr),firefox-esr fonts-dejavu-core)
NODE = PATH="$(abspath $(BIN)):$$PATH" NODE_PATH="$(abspath $(PUPPETEER))/node_modules" MAKEFLAGS= node

$(PUPPETEER)/package.json:
	$(call install_packages,$(call package_for,node,nodejs) $(call package_for,npm,npm))
	npm install --prefix $(PUPPETEER) --ignore-scripts --no-audit --no-fund puppeteer-core@$(PUPPETEER_VERSION)

browser-test: all $(PUPPETEER)/package.json
	$(call install_packages,$(foreach browser,$(BROWSERS),$(packages_of_$(browser))))
	for browser in $(BROWSERS); do \
		TEST_BROWSER=$$browser $(NODE) --test tests/browser/page.test.mjs || exit; done

screenshot: all $(PUPPETEER)/package.json
	$(call install_packages,$(packages_of_chromium) $(call package_for,pngquant,pngquant))
	$(NODE) tests/browser/screenshot.mjs $(BUILD)/map.png
	pngquant --force --nofs --strip --output docs/map.png 128 $(BUILD)/map.png
