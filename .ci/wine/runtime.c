/* The parts of Microsoft's C runtime that are linked into each program, as far as Rust needs them. */
#include <windows.h>

#define IN_SECTION(name) __attribute__((section(name), used))
typedef void (*Hook)(void);

/* The linker sorts sections by name, so each pair encloses what the program puts between them. */
IN_SECTION(".CRT$XCA") static const Hook before_constructors;
IN_SECTION(".CRT$XCZ") static const Hook after_constructors;
IN_SECTION(".CRT$XLA") static const Hook before_thread_hooks[1];
IN_SECTION(".CRT$XLZ") static const Hook after_thread_hooks;
IN_SECTION(".tls") static char thread_data_start;
IN_SECTION(".tls$ZZZ") static char thread_data_end;

ULONG _tls_index;
int _fltused;
const IMAGE_TLS_DIRECTORY64 _tls_used = {
    .StartAddressOfRawData = (ULONGLONG)&thread_data_start,
    .EndAddressOfRawData = (ULONGLONG)&thread_data_end,
    .AddressOfIndex = (ULONGLONG)&_tls_index,
    .AddressOfCallBacks = (ULONGLONG)(before_thread_hooks + 1),
};

/* The rest of the C library is in these DLLs. */
__asm__(".section .drectve\n.ascii \" /defaultlib:ucrtbase /defaultlib:vcruntime140\"\n.text");

/* GCC's stack probe does the work of Microsoft's. A panic's type names a C++ table, but never reads it. */
__asm__(".globl __chkstk, \"??_7type_info@@6B@\"\n__chkstk: jmp ___chkstk_ms\n\"??_7type_info@@6B@\": .quad 0");

/* Wine 8 installs SIG_GET, which only asks for the handler, as if it were one. */
void *signal(int number, void *handler) {
    void *const only_asks = (void *)2;
    void *(*wine_signal)(int, void *) = (void *)GetProcAddress(GetModuleHandleA("ucrtbase"), "signal");
    void *previous = wine_signal(number, handler);
    if (handler == only_asks) wine_signal(number, previous);
    return previous;
}
void *__imp_signal = signal;

void run_constructors(void) {
    /* In integers, as C lets no pointer walk from one object to another. */
    for (volatile UINT_PTR at = (UINT_PTR)&before_constructors; at < (UINT_PTR)&after_constructors; at += sizeof(Hook))
        if (*(Hook *)at) (*(Hook *)at)();
}

BOOL _DllMainCRTStartup(HINSTANCE library, DWORD event, void *reserved) {
    if (event == DLL_PROCESS_ATTACH) run_constructors();
    return TRUE;
}
