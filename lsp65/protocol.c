// The Language Server Protocol sends JSON-RPC messages, each after a header as in HTTP.
#include "lsp65/server.h"

#include <stdlib.h>
#include <strings.h>

enum {
    LONGEST_HEADER = 1024,
    LONGEST_BODY = 64 << 20,
};

Framing find_frame(const char *input, size_t size, size_t *body_start, size_t *body_size) {
    static const char FIELD[] = "content-length:";
    const char *end = memmem(input, size < LONGEST_HEADER ? size : LONGEST_HEADER, "\r\n\r\n", 4);
    if (!end)
        return size < LONGEST_HEADER ? FRAME_IS_SHORT : FRAME_IS_DAMAGED;
    char header[LONGEST_HEADER] = {0};
    memcpy(header, input, (size_t)(end - input));
    const char *field = strcasestr(header, FIELD);
    if (!field)
        return FRAME_IS_DAMAGED;
    char *rest;
    *body_size = strtoul(field + strlen(FIELD), &rest, 10);
    *body_start = (size_t)(end - input) + 4;
    if (rest == field + strlen(FIELD) || *body_size > LONGEST_BODY)
        return FRAME_IS_DAMAGED;
    return size - *body_start < *body_size ? FRAME_IS_SHORT : FRAME_IS_WHOLE;
}

void send_message(Server *server, json_t *message) {
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    char *text = json_dumps(message, JSON_COMPACT);
    if (text)
        fprintf(server->output, "Content-Length: %zu\r\n\r\n%s", strlen(text), text);
    fflush(server->output);
    free(text);
    json_decref(message);
}

const char *string_member(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

uint32_t number_member(const json_t *object, const char *key) {
    json_int_t number = json_integer_value(json_object_get(object, key));
    return number < 0 ? 0 : number > INT32_MAX ? INT32_MAX : (uint32_t)number;
}
