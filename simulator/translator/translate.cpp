#include "translate.hpp"

#include <memory>

#include "files.hpp"
#include "lacks.hpp"
#include "source.hpp"

namespace warpsim {
namespace {

constexpr const char* first_line = "#include <warpsim/device.hpp>\n";

struct Include {
    int first;  // The tokens of the name, with its quotes or angle brackets.
    int last;
    size_t file;
};

struct File {
    std::string real_path;
    std::unique_ptr<Source> source;
    std::vector<Include> includes;
    bool needs_copy = false;
};

// The .cu file and the user's headers that it reaches.
class FileSet {
public:
    explicit FileSet(const std::vector<std::string>& folders,
                     void (*first_edit)(Source&) = rewrite_architecture)
        : folders_(folders), first_edit_(first_edit) {}

    // Reads a file and all that it includes, each once. Returns its place in `files`.
    size_t add(const std::string& path) {
        const std::string real = real_path(path);
        for (size_t i = 0; i < files.size(); ++i) {
            if (files[i].real_path == real) {
                return i;
            }
        }
        const size_t index = files.size();
        Source original(path, read_source(path));
        first_edit_(original);
        files.push_back({real,
                         std::make_unique<Source>(path, original.edited_text()),
                         {},
                         original.is_edited()});
        Source& source = *files[index].source;
        for (int i = 0; i < source.size(); ++i) {
            if (source[i].is("#") && source[i + 1].is("include") && source.together(i, i + 2)) {
                follow(index, i + 2);
            }
        }
        return index;
    }

    void list_externs(std::vector<std::string>& names) const {
        for (const File& file : files) {
            list_extern_variables(*file.source, names);
        }
    }

    void rewrite(const Linkage& linkage) {
        for (File& file : files) {
            refuse_device_code(*file.source);
            rewrite_declarations(*file.source);
            rewrite_variables(*file.source, linkage);
            rewrite_launches(*file.source);
            file.needs_copy |= file.source->is_edited();
        }
    }

    // nvcc's default is C++17, where programs are free to define lerp. In C++20 <math.h> has one.
    [[nodiscard]] bool has_own_lerp() const {
        bool own = false;
        for (const File& file : files) {
            const Source& source = *file.source;
            for (int i = 0; i < source.size(); ++i) {
                if (source[i].is("lerp") && source[i - 2].is("std")) {
                    return false;
                }
                own |= source[i].is("lerp") &&
                       (source[i - 1].is("float") || source[i - 1].is("double"));
            }
        }
        return own;
    }

    // A header that includes a translated header must be copied too, to name that one's copy.
    void spread_copies() {
        for (bool changed = true; changed;) {
            changed = false;
            for (File& file : files) {
                for (const Include& include : file.includes) {
                    if (files[include.file].needs_copy && !file.needs_copy) {
                        changed = file.needs_copy = true;
                    }
                }
            }
        }
    }

    std::vector<File> files;
    std::vector<std::string> others;  // The user's <headers>, which are used as they are.
    bool includes_cuda = false;

private:
    // Follows "name", and <name.cuh>, if the file can be found. Else it is the compiler's business.
    void follow(size_t index, int first) {
        Source& source = *files[index].source;
        const bool quoted = source[first].text.starts_with('"');
        int last = first;
        while (!quoted && !source[last].is(">") && source.together(last + 1, first)) {
            ++last;
        }
        const std::string spelled = source.spelling(first, last);
        if (spelled.size() < 3) {
            return;
        }
        const std::string name = spelled.substr(1, spelled.size() - 2);
        const std::string refusal = refusal_of_header(name);
        std::vector<std::string> folders;
        if (quoted || (name.ends_with(".cuh") && refusal.empty())) {
            folders = folders_;
        }
        if (quoted) {
            folders.insert(folders.begin(), folder_of(source.path()));
        }
        for (std::string& folder : folders) {
            const std::string path =
                name[0] == '/' || folder == "." ? name : folder.append("/").append(name);
            if (is_file(path)) {
                const size_t included = add(path);
                files[index].includes.push_back({first, last, included});
                return;
            }
        }
        for (const std::string& folder : folders_) {
            others.push_back(std::string(folder).append("/").append(name));
        }
        includes_cuda |= is_listed("cuda* curand* vector_types.h", name);
        if (!refusal.empty()) {
            // The real header may be installed, and would fail with pages of errors.
            source.replace(first - 1, last, "error \"" + refusal + '"');
        }
    }

    const std::vector<std::string>& folders_;
    void (*first_edit_)(Source&);
};

std::string string_literal(const std::string& text) {
    std::string literal = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\' || c == '\n') {
            literal += '\\';
        }
        literal += c == '\n' ? 'n' : c;
    }
    return literal + '"';
}

std::string escape_for_make(const std::string& path) {
    std::string escaped;
    for (const char c : path) {
        escaped.append(c == ' ' || c == '#' ? "\\" : c == '$' ? "$" : "").push_back(c);
    }
    return escaped;
}

}  // namespace

std::vector<std::string> translate(const std::string& input, const std::string& output,
                                   const std::vector<std::string>& include_folders,
                                   const std::vector<std::string>& program) {
    FileSet set(include_folders);
    set.add(input);
    Linkage linkage{{}, program.size() > 1};
    set.list_externs(linkage.externs);
    for (const std::string& file : program) {
        if (file != input && file.ends_with(".cu")) {
            FileSet other(include_folders);
            other.add(file);
            other.list_externs(linkage.externs);
        }
    }
    set.rewrite(linkage);
    set.files[0].needs_copy = true;
    set.spread_copies();
    const auto copy_of = [&](size_t index) {
        return index == 0 ? output : output + "." + std::to_string(index) + ".hpp";
    };

    // The main file is written last: if it is up to date, so are the headers.
    std::vector<std::string> inputs;
    for (size_t index = set.files.size(); index-- > 0;) {
        const File& file = set.files[index];
        inputs.push_back(file.real_path);
        if (!file.needs_copy) {
            continue;
        }
        for (const Include& include : file.includes) {
            const File& header = set.files[include.file];
            const std::string copy = copy_of(include.file);
            const std::string name =
                header.needs_copy ? copy.substr(copy.rfind('/') + 1) : header.real_path;
            file.source->replace(include.first, include.last, '"' + name + '"');
        }
        std::string text = index == 0 ? first_line : "";
        text.append(index == 0 && set.has_own_lerp() ? "#define lerp own_lerp\n" : "");
        text.append("#line 1 ").append(string_literal(file.source->path())).append("\n");
        write_file(copy_of(index), text.append(file.source->edited_text()).append("\n"));
    }
    return inputs;
}

Adaptation adapt_for_clang(const std::string& input,
                           const std::vector<std::string>& include_folders,
                           const std::string& errors) {
    FileSet set(include_folders, hide_architecture);
    set.add(input);
    Adaptation made{{}, set.has_own_lerp()};
    std::vector<Source*> sources;
    sources.reserve(set.files.size());
    for (const File& file : set.files) sources.push_back(file.source.get());
    repair_for_clang(sources, errors);
    for (const File& file : set.files) {
        refuse_device_code(*file.source);
        tidy_declarations(*file.source);
        tidy_launches(*file.source);
        if (file.needs_copy || file.source->is_edited())
            made.files.emplace_back(file.source->path(), file.source->edited_text());
    }
    return made;
}

bool is_translation(const std::string& path) {
    const std::string text = read_source(path);
    return text.empty() || text.starts_with(first_line);
}

std::vector<std::string> files_reached(const std::string& path,
                                       const std::vector<std::string>& include_folders) {
    FileSet set(include_folders);
    set.add(path);
    for (std::size_t i = 0; i < set.others.size(); ++i) {
        if (const std::string header = set.others[i]; is_file(header)) {
            set.add(header);
        }
    }
    std::vector<std::string> paths;
    paths.reserve(set.files.size());
    for (const File& file : set.files) {
        paths.push_back(file.source->path());
    }
    return paths;
}

bool includes_cuda(const std::string& path, const std::vector<std::string>& include_folders) {
    FileSet set(include_folders);
    set.add(path);
    return set.includes_cuda;
}

std::string dependency_rule(const std::string& output, const std::vector<std::string>& inputs) {
    std::string rule = escape_for_make(output) + ":";
    for (const std::string& input : inputs) {
        rule.append(" \\\n  ").append(escape_for_make(input));
    }
    return rule + "\n";
}

}  // namespace warpsim
