# Prints the names that the headers beneath `folder` declare, for .ci/cuda-names. It reads two files:
# a preprocessed source that still has its #defines, and clang's dump of that source's syntax tree.
# Each line has a name and its file. A namespace that only gives a version is left out.
# A member is printed as OWNER::NAME, with its outermost class or else its namespace as the owner.

function is_wanted(file) { return index(file, folder) == 1 }

NR == FNR {
    if ($1 == "#") file = substr($3, 2, length($3) - 2)
    name = $2
    sub(/\(.*/, "", name)
    if ($1 == "#define" && is_wanted(file)) macros[name] = file
    if ($1 == "#undef") delete macros[name]
    next
}

# clang names a file only where it differs from the last one that it named.
/[< ]\/[^ :]*:[0-9]+:[0-9]+/ {
    for (rest = $0; match(rest, /[< ]\/[^ :]*:[0-9]+:[0-9]+/); rest = substr(rest, RSTART + RLENGTH)) {
        file = substr(rest, RSTART + 1, RLENGTH - 1)
    }
    sub(/:.*/, "", file)
}

match($0, /^[| `]*-[A-Za-z]+Decl /) {
    depth = index($0, "-") / 2
    kind = substr($0, 2 * depth + 1, RLENGTH - 2 * depth - 5)
    if (depth > open + 1) next # It is inside something private, or a function.
    open = depth - 1
    owner = owners[open]
    if (kind == "AccessSpec") is_private[open] = $NF != "public"
    if (is_private[open] || / (implicit|parent) /) next

    text = $0
    sub(/^[^>]*> [^ ]+/, "", text)
    sub(/ '.*/, "", text)
    is_class = text ~ / class /
    is_complete = kind != "CXXRecord" || (text ~ / definition$/ && kinds[open] != "ClassTemplate")
    sub(/ (definition( explicit_specialization)?|inline)$/, "", text)
    name = text
    sub(/.*[ :]/, "", name)
    if (name ~ /^(struct|union|used|referenced|invalid)$/ || text ~ / operator/) name = ""

    if (kind ~ /^(Function|Var|TypeAlias|Class)(Template)?$/ ||
        kind ~ /^(CXXMethod|CXXRecord|Field|Typedef|Using|Enum|EnumConstant|Namespace)$/) {
        if (name ~ /^[A-Za-z_0-9]+$/ && is_complete && is_wanted(file)) {
            print (owner == "" ? "" : owner "::") name, file
        }
    }
    if (kind ~ /^(LinkageSpec|Enum|Namespace|CXXRecord|ClassTemplate(Partial.*)?)$/) {
        is_record = kind ~ /Record|Partial/
        open = depth
        kinds[open] = kind
        is_private[open] = is_record && is_class
        in_record[open] = is_record || in_record[open - 1]
        names_scope = kind == "Namespace" ? name !~ /^(__)?v[0-9]$/ : is_record && !in_record[open - 1]
        owners[open] = names_scope && name != "" ? (owner == "" ? "" : owner "::") name : owner
    }
    next
}

# Any other node of the tree ends the scopes that are as deep as it is.
{
    depth = index($0, "-") / 2
    if (depth > 0 && depth <= open) open = depth - 1
}

END { for (name in macros) print name, macros[name] }
