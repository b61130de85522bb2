#include <string.h>
static const char lengths[] = {1, 2, 3};
int count;
static int first(void) {
    return count;
}
static int helper(int n) {
    return lengths[n];
}
int main(void) {
    helper(first());
    return strlen("seven");
}
