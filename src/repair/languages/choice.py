# Starts a mutant schema: runs the edited text that was left for this run.
exec(compile(open(GRIDFUZZ_CHOICE_FILE, encoding="utf-8").read(), "edited", "exec"))
# The source follows, and never runs. It shows gridfuzz what the program defines and imports.
if not __name__:
	pass
