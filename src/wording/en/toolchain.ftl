cache-on-noexec = Builds are not kept, because programs cannot run from { $path }, as on a noexec mount: set GRIDFUZZ_CACHE to another folder.
stack-unfilled = The ordinary build was not checked for uninitialised locals: { $reason }.
shim-did-not-build = { $compiler } could not build gridfuzz's shim ({ $words })
shim-on-noexec = gridfuzz's shim cannot be loaded from { $path }, as on a noexec mount, so set GRIDFUZZ_CACHE to another folder
cache-is-noexec = programs cannot run from { $path }, as on a noexec mount. Set GRIDFUZZ_CACHE to a folder where they can
needs-named-files = { $path } cannot be checked here. It read nothing from standard input, and seems to open a file by name, which gridfuzz cannot supply: { $reason }. Read standard input instead. In C and C++, put `freopen` between `#ifndef ONLINE_JUDGE` and `#endif`
