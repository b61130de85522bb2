/* Each inclusion looks at NDEBUG again. */
#undef assert

#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...)                                                                                \
    ((__VA_ARGS__) ? (void)0 : __c_assertion_failed(__FILE__, __LINE__, #__VA_ARGS__))
#endif

#define static_assert _Static_assert

_Noreturn void __c_assertion_failed(const char *, unsigned, const char *);
