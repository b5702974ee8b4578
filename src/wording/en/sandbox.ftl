# The sandbox, and the files that programs use.
denied-file = the sandbox denied it the file { $path }
denied-signal = the sandbox denied it a signal to another process
denied-network = the sandbox denied it the network
denied-something = it says that it was denied something, as the sandbox does with the network and with files that are not its own
scratch-full = the sandbox stopped it: it wrote more than { $megabytes } MB of files, or over 64 MB to one
compiler-denied = { $path } does not compile, and the sandbox denied it { $file }, which is not one of its own sources:
    { $words }
files-unconfined = This kernel has no Landlock, so the program could read and write any of your files.
used-files = It uses { $names } in place of the standard streams. If the judge wants NAME.in and NAME.out, add --io NAME; if it wants no files, add --io standard.
file-absent = it opens { $path }, which the judge does not have
absolute-path = it opens { $path }, a path that no judge has. Remove that line before you submit
unwanted-file = it opens { $path }, but the judge wants standard input and output
other-file = it opens { $path }, but the judge wants { $wanted }
standard-stream = it does not open { $wanted }, which the judge wants
bad-io = `{ $name }` is neither `standard` nor the name of the judge's files. For stone.in and stone.out, give `stone`
class-needs-sandbox = this system cannot keep the programs in { $folder } from your files and from each other: that needs Linux 5.13 or later, with Landlock turned on. If you trust them, add --no-sandbox
link-leads-out = { $path } is a link to a file that is not this student's own, so the sandbox denied it. If you made the link, copy the file there instead
