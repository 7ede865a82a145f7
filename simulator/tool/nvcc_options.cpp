#include "nvcc_options.hpp"

#include <algorithm>
#include <optional>

#include "dialect.hpp"
#include "translator/files.hpp"
#include "translator/lacks.hpp"

namespace warpsim {
namespace {

using Words = std::vector<std::string>;

// These are about the GPU's machine code, NVIDIA's tools, or what warpsim decides for itself.
constexpr std::string_view ignored_with_value =
    "-arch --gpu-architecture -code --gpu-code -gencode --generate-code -std --std --optimize "
    "-ccbin --compiler-bindir -arbin --archiver-binary -rdc --relocatable-device-code "
    "-maxrregcount --maxrregcount -Xptxas --ptxas-options -Xnvlink --nvlink-options -Xarchive "
    "--archive-options -Xcudafe -Xfatbin -ftz --ftz -prec-div --prec-div -prec-sqrt --prec-sqrt "
    "-cudart --cudart -cudadevrt --cudadevrt -dopt --dopt --threads -split-compile "
    "--split-compile -keep-dir --keep-dir -target-dir --target-directory -diag-suppress "
    "--diag-suppress -diag-warn --diag-warn -diag-error --diag-error --Werror -opt-info "
    "--optimization-info -ldir --libdevice-directory";

constexpr std::string_view ignored_alone =
    "-O* -g -G --debug --device-debug -Wall -m64 --m64 -lineinfo --generate-line-info "
    "-use_fast_math --use_fast_math -extended-lambda --extended-lambda -expt-extended-lambda "
    "--expt-extended-lambda -Wno-deprecated-gpu-targets --Wno-deprecated-gpu-targets "
    "--Wno-deprecated-declarations --Wreorder -Wdefault-stream-launch --Wdefault-stream-launch "
    "-Wmissing-launch-bounds --Wmissing-launch-bounds -Wext-lambda-captures-this "
    "--Wext-lambda-captures-this -res-usage --resource-usage -keep --keep -save-temps "
    "--save-temps -src-in-ptx --source-in-ptx -restrict --restrict -dlto --dlink-time-opt "
    "-extra-device-vectorization --extra-device-vectorization -allow-unsupported-compiler "
    "--allow-unsupported-compiler -forward-unknown-* --forward-unknown-* -err-no "
    "--display-error-number -objtemp --objdir-as-tempdir -lto --lto -link --link -nodlink "
    "--no-device-link";

// The code is C++20 whatever it asks for, so it may get warnings that its author never saw, and
// they must not stop the build. warpsim's own libraries need shared ones.
constexpr std::string_view ignored_of_host =
    "-O* -std=* -ansi -Werror* -pedantic-errors -static -m64";

constexpr std::string_view kinds_of_werror =
    "all-warnings* cross-execution-space-call* reorder* default-stream-launch* "
    "missing-launch-bounds* ext-lambda-captures-this* deprecated-declarations*";

constexpr std::string_view options_of_host =
    "-W* -f* -m* -g* -pedantic* -ansi -pthread -pipe -pg -s -rdynamic -static* -no-pie -pie "
    "--coverage --param=*";

constexpr std::pair<std::string_view, const char*> impossible_options[] = {
    {"-ptx --ptx -cubin --cubin -fatbin --fatbin -cuda --cuda -optix-ir --optix-ir -ltoir --ltoir "
     "-S",
     "warpsim makes no code for a GPU, only object files and programs for this computer"},
    {"-shared --shared",
     "warpsim's runtime must be linked into the program itself; make a static library with -lib"},
    {"-m32", "warpsim makes only 64-bit programs"},
    {"-optf* --options-file*", "warpsim reads no file of options; put them on the command line"}};

constexpr std::pair<std::string_view, Goal> goal_options[] = {
    {"-dlink --device-link", Goal::device_link},
    {"-lib --lib", Goal::library},
    {"-c --compile -dc --device-c -dw --device-w", Goal::objects},
    {"-E --preprocess", Goal::preprocessed},
    {"-M --generate-dependencies -MM --generate-nonsystem-dependencies", Goal::dependencies}};

// Splits a list as nvcc does: not within quotes or brackets, and not at "\,".
Words items_of(const std::string& list) {
    Words items(1);
    bool quoted = false;
    int depth = 0;
    for (const char c : list) {
        quoted ^= c == '"';
        depth += quoted ? 0 : c == '(' ? 1 : c == ')' ? -1 : 0;
        if (c == ',' && items.back().ends_with('\\')) {
            items.back().back() = ',';
        } else if (c == ',' && !quoted && depth == 0) {
            items.emplace_back();
        } else {
            items.back() += c;
        }
    }
    std::erase(items, "");
    return items;
}

// nvcc hands the value of -Xcompiler or -Xlinker to a shell, which takes it apart further.
Words words_of(const std::string& list) {
    Words words;
    for (const std::string& item : items_of(list)) {
        words.emplace_back();
        for (const char c : item) {
            if (c == ' ') {
                words.emplace_back();
            } else if (c != '"' && c != '\'') {
                words.back() += c;
            }
        }
    }
    std::erase(words, "");
    return words;
}

class OptionReader {
public:
    OptionReader(const Words& arguments, size_t& at, Options& options)
        : arguments_(arguments), argument_(arguments[at]), at_(at), options_(options) {}

    // The order matters where one name begins another: -lineinfo and -lib are not libraries.
    bool take() {
        for (const auto& [names, reason] : impossible_options) {
            if (is(names)) throw InputError("warpsim: " + argument_ + " cannot work: " + reason);
        }
        // After `warpsim run`, a short option such as -v is more likely meant for the program.
        const bool is_nvcc = options_.command == "nvcc";
        return take_ignored() || take_goal() || take_output() || take_about_code() ||
               take_for_preprocessor() || take_for_linker() ||
               (is_nvcc && (take_dependency_option() || take_short_option()));
    }

private:
    [[nodiscard]] bool is(std::string_view names) const { return is_listed(names, argument_); }

    // The value of one of the options `names`, after a space or an equals sign. It may also follow
    // `joined` directly, as in -Ifolder.
    std::optional<std::string> value(std::string_view names, std::string_view joined = "") {
        const std::string name = argument_.substr(0, argument_.find('='));
        if (!is_listed(names, name) && name != joined) {
            if (joined.empty() || !argument_.starts_with(joined)) return std::nullopt;
            return argument_.substr(joined.size());
        }
        std::string given = name != argument_           ? argument_.substr(name.size() + 1)
                            : ++at_ < arguments_.size() ? arguments_[at_]
                                                        : "";
        if (given.empty()) throw InputError("warpsim: " + name + " needs a value");
        return given;
    }

    std::optional<std::string> choice(std::string_view names, const std::string& choices) {
        std::optional<std::string> given = value(names);
        if (given && !is_listed(choices, *given)) {
            throw InputError("warpsim: " + argument_.substr(0, argument_.find('=')) +
                             " cannot be '" + *given + "'; the choices are: " + choices);
        }
        return given;
    }

    [[nodiscard]] bool next_is(std::string_view names) const {
        return at_ + 1 < arguments_.size() && is_listed(names, arguments_[at_ + 1]);
    }

    bool take_ignored() {
        // g++ has these two without a value.
        if ((is("-Werror") && next_is(kinds_of_werror)) || (is("-O") && next_is("0 1 2 3"))) ++at_;
        return is(ignored_alone) || is("-Werror*") || value(ignored_with_value) ||
               choice("--machine", "64");
    }

    bool take_goal() {
        for (const auto& [names, goal] : goal_options) {
            if (!is(names) || options_.command != "nvcc") continue;
            options_.goal = std::max(options_.goal, goal);
            options_.rule.omits_system |= is("-MM --generate-nonsystem-dependencies");
            return true;
        }
        if (const auto list = value("-run-args --run-args")) {
            options_.program_arguments = words_of(*list);
            return true;
        }
        options_.runs |= is("-run --run");
        return is("-run --run");
    }

    bool take_output() {
        if (const auto folder = value("-odir --output-directory")) {
            options_.output_folder = *folder + "/";
        } else if (const auto file = value("--output-file", "-o")) {
            // A pasted line names a program that `run` does not keep.
            if (options_.command == "nvcc") options_.output = *file;
        } else {
            return false;
        }
        return true;
    }

    bool take_about_code() {
        if (const auto fuses = choice("-fmad --fmad", "true false")) {
            options_.fuses = *fuses == "true";
        } else if (const auto language = choice("-x --x", "cu c++ c")) {
            options_.language = *language;
        } else if (const auto stream =
                       choice("-default-stream --default-stream", "legacy null per-thread")) {
            if (*stream == "per-thread")
                options_.definitions.emplace_back("CUDA_API_PER_THREAD_DEFAULT_STREAM=1");
        } else if (is("-expt-relaxed-constexpr --expt-relaxed-constexpr")) {
            options_.relaxed_constexpr = true;
        } else if (is("-w --disable-warnings")) {
            options_.common_flags.emplace_back("-w");
        } else if (const auto list = value("-Xcompiler --compiler-options")) {
            const Words words = words_of(*list);
            for (size_t at = 0; at < words.size(); ++at)
                OptionReader(words, at, options_).take_for_host();
        } else {
            return false;
        }
        return true;
    }

    bool take_for_preprocessor() {
        const auto add_flags = [&](const char* flag, const std::string& list) {
            for (const std::string& item : items_of(list)) {
                if (!is_toolkit_headers(item))
                    options_.common_flags.insert(options_.common_flags.end(), {flag, item});
            }
        };
        if (const auto folders = value("--include-path", "-I")) {
            for (const std::string& folder : items_of(*folders))
                options_.include_folders.push_back(folder);
        } else if (const auto definitions = value("--define-macro", "-D")) {
            for (const std::string& definition : items_of(*definitions))
                options_.definitions.push_back(definition);
        } else if (const auto names = value("--undefine-macro", "-U")) {
            add_flags("-U", *names);
        } else if (const auto system_folders = value("--system-include", "-isystem")) {
            add_flags("-isystem", *system_folders);
        } else if (const auto files = value("-include --pre-include")) {
            add_flags("-include", *files);
        } else {
            return false;
        }
        return true;
    }

    bool take_for_linker() {
        Words& linked = options_.linked;
        if (const auto libraries = value("--library", "-l")) {
            for (const std::string& name : items_of(*libraries)) {
                options_.uses_openmp |= name == "gomp";
                if (!is_cuda_library(name)) linked.push_back("-l" + name);
            }
        } else if (const auto folders = value("--library-path", "-L")) {
            for (const std::string& folder : items_of(*folders)) linked.push_back("-L" + folder);
        } else if (const auto list = value("-Xlinker --linker-options")) {
            for (const std::string& word : words_of(*list))
                linked.insert(linked.end(), {"-Xlinker", word});
        } else if (is("-Wl,*")) {
            linked.push_back(argument_);
        } else {
            return false;
        }
        return true;
    }

    bool take_dependency_option() {
        Rule& rule = options_.rule;
        if (is("-MD --generate-dependencies-with-compile")) {
            rule.comes_with_object = true;
        } else if (is("-MMD --generate-nonsystem-dependencies-with-compile")) {
            rule.comes_with_object = rule.omits_system = true;
        } else if (is("-MP --generate-dependency-targets")) {
            rule.has_header_targets = true;
        } else if (const auto file = value("--dependency-output", "-MF")) {
            options_.depfile = *file;
        } else if (const auto target = value("--dependency-target-name -MQ", "-MT")) {
            rule.targets += (rule.targets.empty() ? "" : " ") + *target;
        } else {
            return false;
        }
        return true;
    }

    bool take_short_option() {
        if (is("-v --verbose") || value("", "-t") || choice("-m", "64")) return true;
        if (is(options_of_host)) take_for_host();
        return is(options_of_host);
    }

    // An option of g++'s own.
    void take_for_host() {
        if (is("-shared -m32")) take();  // Which refuses them.
        if (is(ignored_of_host) || take_for_preprocessor() || take_for_linker()) return;
        if (options_.command == "nvcc" && take_dependency_option()) return;
        if (is("-fopenmp")) {
            options_.uses_openmp = true;
        } else {
            options_.host_flags.push_back(argument_);
        }
    }

    const Words& arguments_;
    const std::string& argument_;
    size_t& at_;
    Options& options_;
};

}  // namespace

bool take_nvcc_option(const std::vector<std::string>& arguments, size_t& at, Options& options) {
    return OptionReader(arguments, at, options).take();
}

}  // namespace warpsim
