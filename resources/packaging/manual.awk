# Turns the text of --help, in app/commands/usage.h, into the manual page.

function escaped(text) {
    gsub(/-/, "\\-", text)
    return "\\&" text
}

sub(/^ *R"\(/, "") {
    inside = 1
    print ".TH LANESCOPE 1 \"\" \"Lanescope " version "\""
    print ".SH NAME\nlanescope \\- step an AMDGPU kernel through LLVM's passes"
    print ".SH SYNOPSIS\n.B lanescope\n.RI [ COMMAND \"] [\" OPTION \"...] [\" FILE ...]"
    print ".SH DESCRIPTION"
}
/^\)";/ { inside = 0 }
!inside || /^$/ { next }

/^[A-Z][a-z]*:$/ {
    sub(/:/, "")
    print ($0 == "Usage" ? ".SH COMMANDS" : (hasOptions++ ? "" : ".SH OPTIONS\n") ".SS " $0)
    column = 0
    next
}

# A section's first row shows where its second column starts.
/^  / {
    if (!column)
        column = match($0, /[^ ]  +/) + RLENGTH
    term = substr($0, 3, column - 3)
    sub(/ +$/, "", term)
    print ".TP\n\\fB" escaped(term) "\\fR\n" escaped(substr($0, column))
    next
}

sub(/^Exit codes: /, "") { print ".SH EXIT STATUS" }
column { print ".PP"; column = 0 }
{ print escaped($0) }

END {
    print ".SH FILES\n.TP\n.I share/lanescope\nThe examples and the lessons, beside the program's own folder"
    print ".SH SEE ALSO\n.BR llc (1),\n.BR opt (1),\n.BR llvm\\-reduce (1)"
}
