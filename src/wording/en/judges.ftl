dialogue-needs-processes = the program or its interactor does what only a process of its own can
