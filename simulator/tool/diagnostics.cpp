#include "diagnostics.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

#include "advice.hpp"
#include "ir/scanner.hpp"
#include "translator/lacks.hpp"

namespace warpsim {
namespace {

constexpr size_t npos = std::string::npos;

// A line of the compiler's, and the source lines that it quotes.
struct Message {
    enum class Kind { other, context, note, warning, error };

    Kind kind = Kind::other;
    std::string place;  // file:line:column
    std::string text;   // What follows the place; the whole line if there is none.
    std::string quote;
};
using Kind = Message::Kind;
using ir::has;

bool has_any(const std::string& text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return has(text, part); });
}

Message read_line(const std::string& line) {
    constexpr std::pair<const char*, Kind> marks[] = {
        {": fatal error: ", Kind::error}, {": error: ", Kind::error},
        {": warning: ", Kind::warning},   {": note: ", Kind::note},
        {":   ", Kind::context},          {": In ", Kind::context},
        {": At ", Kind::context}};
    for (const auto& [mark, kind] : marks) {
        if (const size_t at = line.find(mark); at != npos) {
            const size_t start = line.starts_with("./") ? 2 : 0;
            return {kind, line.substr(start, at - start), line.substr(at), ""};
        }
    }
    return {line.starts_with("In file included from ") ? Kind::context : Kind::other, "", line, ""};
}

std::vector<Message> read_messages(const std::string& output) {
    std::vector<Message> messages;
    for (size_t start = 0; start < output.size();) {
        const std::string line = output.substr(start, output.find('\n', start) - start);
        // Before release 17, clang does not indent the line that it quotes and then points into.
        const size_t next = start + line.size() + 1;
        const size_t mark = output.find_first_not_of(" ~", next);
        const bool is_quote = line.starts_with(' ') || line.find_first_not_of("~^ ") == npos ||
                              (mark != npos && output[mark] == '^');
        if (is_quote && !messages.empty()) {
            messages.back().quote += line + "\n";
        } else {
            messages.push_back(read_line(line));
        }
        start = next;
    }
    return messages;
}

// The first thing in quotes, which g++ curls in most locales.
std::string quoted_name(const std::string& text) {
    const size_t open = std::min(text.find('\''), text.find("‘"));
    const size_t first = open == npos ? text.size() : open + (text[open] == '\'' ? 1 : 3);
    const size_t end = std::min(text.find('\'', first), text.find("’", first));
    return text.substr(first, end - first);
}

std::string unqualified(const std::string& name) {
    const size_t colons = name.rfind("::");
    return colons != npos ? name.substr(colons + 2) : name;
}

// The name, and the ( or < after it if the quoted source has one.
std::string with_bracket(const std::string& name, const std::string& source) {
    for (size_t at = 0; (at = source.find(name, at)) != npos; ++at) {
        const size_t next = source.find_first_not_of(' ', at + name.size());
        if (next != npos && has("(<", source.substr(next, 1))) return name + source[next];
    }
    return name;
}

// For an error that says that there is no such name.
std::string refusal_of_unknown(const std::string& text, const std::string& source) {
    // Here g++ names the type first.
    const size_t after_type =
        std::min(text.find(" has no member"), text.find(" has no non-static"));
    const std::string name =
        unqualified(quoted_name(after_type != npos ? text.substr(after_type) : text));
    if (has_any(text.substr(0, text.find("did you mean")), {"cuda", "cooperative_groups::"})) {
        if (std::string refusal = refusal_of_name("::" + name); !refusal.empty()) return refusal;
    }
    const bool is_member = after_type != npos || has(text, "field designator") ||
                           (has(text, "no member named") && !has(text, " namespace"));
    return is_member ? "" : refusal_of_name(with_bracket(name, source));
}

// For an error about `struct NAME` or `enum NAME`, which declares the name but leaves it empty.
std::string refusal_of_incomplete(const std::string& text) {
    const size_t at = text.find("incomplete type '");
    std::string type = quoted_name(at != npos ? text.substr(at) : text);
    for (const std::string_view word : {"const ", "struct ", "union ", "enum "}) {
        if (type.starts_with(word)) type.erase(0, word.size());
    }
    type = unqualified(type);
    return refusal_of_name(type.substr(0, type.find_first_of(" [")));
}

// The compiler has already skipped comments and dead branches, and knows the user's own names.
std::string refusal_in(const Message& message) {
    const std::string& text = message.text;
    if (const size_t at = text.find(refusal_start); at != npos) {
        return text.substr(at, text.find('"', at) - at);
    }
    if (const size_t end = text.find(": No such file"); end != npos) {
        const size_t first = text.rfind(' ', end) + 1;
        return refusal_of_header(text.substr(first, end - first));
    }
    if (has(text, "file not found")) {
        return refusal_of_header(quoted_name(text));
    }
    if (has_any(text,
                {"incomplete type", "incomplete element type", "without previous declaration"}))
        return refusal_of_incomplete(text);
    const bool unknown =
        has_any(text, {"not declared", "not been declared", "does not name a", "is not a member",
                       "is not a namespace", "no arguments to", "declared void", "undeclared",
                       "unknown type", "no template named", "no member named", "no type named",
                       "data member named", "does not refer to any field"});
    return unknown ? refusal_of_unknown(text, message.quote) : "";
}

class Tidier {
public:
    Tidier(const std::string& output, const std::string& headers)
        : messages_(read_messages(output)), headers_(headers) {}

    std::string run() {
        for (size_t i = 0; i < messages_.size(); ++i) {
            const Message& message = messages_[i];
            if (message.kind == Kind::error || message.kind == Kind::warning) {
                add_problem(i);
            } else if (message.kind == Kind::other &&
                       !has(message.text, " generated when compiling for ")) {
                add(message);
            }
        }
        return refusals_.empty() ? text_ : refusals_;
    }

private:
    [[nodiscard]] bool is_ours(const Message& message) const {
        return message.place.starts_with(headers_);
    }

    // Whether it is about the user's code, and not about what a launch or a header made of it.
    [[nodiscard]] bool is_plain(const Message& message) const {
        return !message.place.empty() && !is_ours(message) &&
               !has_any(message.text,
                        {"warpsim::", "__WARPSIM", "In lambda function", "<lambda(auto"});
    }

    // A problem has the context that g++ puts before it, and the notes that follow it.
    void add_problem(size_t at) {
        size_t first = at;
        while (first > 0 && messages_[first - 1].kind == Kind::context) {
            --first;
        }
        size_t end = at + 1;
        for (size_t i = end; i < messages_.size() && (messages_[i].kind == Kind::note ||
                                                      messages_[i].kind == Kind::context);
             ++i) {
            end = messages_[i].kind == Kind::note ? i + 1 : end;
        }
        Message problem = messages_[at];
        for (size_t i = first; i < end && is_ours(problem); ++i) {
            const Message& other = messages_[i];
            if (!is_ours(other) && !other.place.empty() && !other.place.starts_with("/usr/") &&
                std::isdigit(static_cast<unsigned char>(other.place.back())) != 0) {
                problem.place = other.place;
                problem.quote = other.quote;
            }
        }
        if (const std::string refusal = refusal_in(problem);
            problem.kind == Kind::error && !refusal.empty() && !has(refusals_, refusal)) {
            refusals_ += problem.place + ": error: " + refusal + "\n";
        }
        std::vector<Remark> notes;
        for (size_t i = at + 1; i < end; ++i) {
            const Message& note = messages_[i];
            notes.push_back(
                {note.text, is_ours(note) ? Origin::warpsim
                            : has(note.place, "/usr/") || has(note.place, "/include/c++/")
                                ? Origin::library
                                : Origin::user});
        }
        const std::string advice = problem.kind == Kind::error
                                       ? advice_for(problem.text, quoted_name(problem.text), notes)
                                       : "";
        if (!advice.empty()) {
            problem.text = ": error: " + advice;
            first = at;
            end = at + 1;
        }
        if (has(problem.text, "Configured<")) {
            problem.text = ": error: the launch's arguments do not fit the kernel's parameters";
        }
        if (has(problem.text, "warpsim::launcher<")) {
            problem.text =
                ": error: a launch takes <<<grid, block, shared bytes, stream>>>, of which the "
                "last two are optional";
        }
        // A launch names its kernel several times on one line.
        const std::string key = problem.place.substr(0, problem.place.rfind(':')) + problem.text;
        if (std::ranges::find(seen_, key) != seen_.end()) {
            return;
        }
        seen_.push_back(key);
        for (size_t i = first; i < end; ++i) {
            const Message& other = messages_[i];
            if (i == at) {
                add(problem);
            } else if (is_plain(other) && !is_ours(messages_[at]) &&
                       (i < at || other.kind == Kind::note)) {
                add(other);
            } else if (has(other.text, "no known conversion")) {
                add({Kind::note, problem.place, other.text, ""});
            }
        }
    }

    void add(const Message& message) {
        text_ += message.place + message.text + "\n" + message.quote;
    }

    std::vector<Message> messages_;
    const std::string& headers_;
    std::vector<std::string> seen_;
    std::string text_;
    std::string refusals_;
};

}  // namespace

std::string tidy_diagnostics(const std::string& output, const std::string& headers) {
    return Tidier(output, headers).run();
}

}  // namespace warpsim
