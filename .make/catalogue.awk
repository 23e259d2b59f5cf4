# Reads the .po `file`. For each sound entry it prints the English as it is, then the English and each
# form as quoted in the file, with tabs between. Any other entry is left out, and named on standard
# error: it is untranslated, marked fuzzy, badly quoted, or has other {values} than the English.

function values_of(text,    list, i) {
    for (i = 0; i <= 9; i++)
        if (gsub("[{]" i "[}]", "", text)) list = list i
    return text ~ /[{}]/ ? "stray brace" : list
}

function fault(    i) {
    if (misquoted) return "is badly quoted"
    if (fuzzy) return "is marked fuzzy"
    if (parts - first != (first == 2 ? plurals : 1)) return "has the wrong number of forms"
    for (i = first; i < parts; i++) {
        if (part[i] == "") return "is not translated"
        if (values_of(part[i]) != values_of(part[0])) return "has other {values} than the English"
    }
}

function finish(    line, i) {
    if (parts > 0 && part[0] == "" && match(part[1], /nplurals=[0-9]/)) {
        plurals = substr(part[1], RSTART + RLENGTH - 1, 1) + 0
    } else if (parts > 0 && fault()) {
        print file ":" start ": \"" part[0] "\" " fault() > "/dev/stderr"
    } else if (parts > 0) {
        line = part[0]
        gsub(/\\"/, "\"", line)
        line = line "\t\"" part[0] "\""
        for (i = first; i < parts; i++) line = line "\t\"" part[i] "\""
        print line
    }
    parts = misquoted = 0
}

NR == 1 { sub(/^\357\273\277/, "") }
{ sub(/^[ \t]+/, ""); sub(/[ \t\r]+$/, "") }
/^#,.*fuzzy/ { next_is_fuzzy = 1 }
/^#~/ { next_is_fuzzy = 0 }
/^(#|$)/ { next }
/^msgid[ \t]/ { finish(); fuzzy = next_is_fuzzy; next_is_fuzzy = 0; first = 1; start = NR }
/^msgid_plural/ { first = 2 }
/^msg/ { part[parts++] = ""; sub(/^[^ \t]*[ \t]*/, "") }
!/^"([^"\\\001-\037]|\\["\\])*"$/ { misquoted = 1 }
{ part[parts - 1] = part[parts - 1] substr($0, 2, length($0) - 2) }
END { finish() }
