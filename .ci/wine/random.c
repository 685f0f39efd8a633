/* bcryptprimitives.dll, from which Rust seeds its hash maps. Wine 8 has only the older function. */
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL ProcessPrng(BYTE *bytes, SIZE_T length) { return RtlGenRandom(bytes, length); }
