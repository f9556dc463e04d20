/* Fumikura.exe and, with CONSOLE, bin\fumikura.exe: Python under our own name, icon and manifest. */

#define _WIN32_WINNT 0x0A00
#include <windows.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

#define COUNT(array) (sizeof(array) / sizeof(*(array)))

static int fail(void) {
    const wchar_t *message = L"Fumikura のファイルが足りないか、壊れています。インストールし直してください。\n"
                             L"Some of Fumikura's files are missing or damaged. Install it again.\n";
#ifdef CONSOLE
    DWORD written;
    if (!WriteConsoleW(GetStdHandle(STD_ERROR_HANDLE), message, wcslen(message), &written, NULL))
        fputws(wcschr(message, L'\n') + 1, stderr);
#else
    MessageBoxW(NULL, message, L"Fumikura", MB_ICONERROR);
#endif
    return 1;
}

static HMODULE load(const wchar_t *folder, const wchar_t *name) {
    wchar_t path[2 * MAX_PATH];
    swprintf(path, COUNT(path), L"%ls\\%ls", folder, name);
    return LoadLibraryExW(path, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

int wmain(int count, wchar_t **given) {
    wchar_t folder[MAX_PATH + 16];
    DWORD length = GetModuleFileNameW(NULL, folder, MAX_PATH);
    if (!length || length == MAX_PATH) return fail();
    *wcsrchr(folder, L'\\') = 0;
#ifdef CONSOLE
    *wcsrchr(folder, L'\\') = 0;
#endif
    wcscat(folder, L"\\python");
    AddDllDirectory(folder);

    /* Loaded first, our C++ runtime serves every library. The system's may be absent, or too old for them. */
    const wchar_t *runtime[] = {L"vcruntime140.dll", L"vcruntime140_1.dll", L"msvcp140.dll", L"msvcp140_1.dll", L"msvcp140_2.dll"};
    for (size_t i = 0; i < COUNT(runtime); i++) load(folder, runtime[i]);
    HMODULE library = load(folder, L"python311.dll");
    int (*python)(int, wchar_t **) = library ? (void *)GetProcAddress(library, "Py_Main") : NULL;
    if (!python) return fail();

    /* multiprocessing starts each child with this program and Python's own options, of which -I is one. */
    for (int i = 1; i < count && wcslen(given[i]) == 2 && given[i][0] == L'-' && given[i][1] != L'-'; i++)
        if (given[i][1] == L'I') return python(count, given);

    wchar_t *start[] = {given[0], L"-I", L"-B", L"-X", L"utf8", L"-m", L"fumikura"};
    wchar_t **all = calloc(COUNT(start) + count, sizeof *all);
    memcpy(all, start, sizeof start);
    memcpy(all + COUNT(start), given + 1, (count - 1) * sizeof *all);
    return python(COUNT(start) + count - 1, all);
}
