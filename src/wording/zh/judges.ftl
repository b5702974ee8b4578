dialogue-needs-processes = 程序或交互器的某些行为只能在独立的进程中完成
