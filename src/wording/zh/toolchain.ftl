cache-on-noexec = { $path } 中的程序无法运行（可能是以 noexec 方式挂载的），所以编译结果不会保留：请把 GRIDFUZZ_CACHE 设为别的文件夹。
stack-unfilled = 没有检查普通编译版本中未初始化的局部变量：{ $reason }。
shim-did-not-build = { $compiler } 没能编译 gridfuzz 的辅助库（{ $words }）
shim-on-noexec = 无法从 { $path } 加载 gridfuzz 的辅助库（可能是以 noexec 方式挂载的），请把 GRIDFUZZ_CACHE 设为别的文件夹
cache-is-noexec = { $path } 中的程序无法运行（可能是以 noexec 方式挂载的）。请把 GRIDFUZZ_CACHE 设为允许运行程序的文件夹
needs-named-files = 无法在这里检查 { $path }。它没有从标准输入读入任何内容，看起来是按文件名打开输入文件，而 gridfuzz 无法提供这个文件：{ $reason }。请改为从标准输入读入。C 和 C++ 程序可以把 `freopen` 放在 `#ifndef ONLINE_JUDGE` 和 `#endif` 之间
