#include "nvcc.hpp"

#include <cstdio>
#include <filesystem>

#include "compile.hpp"
#include "installation.hpp"
#include "link.hpp"
#include "outputs.hpp"
#include "translator/files.hpp"

namespace warpsim {
namespace {

using Path = std::filesystem::path;

// nvcc's name for what is made of a source: in the current folder, unless -odir names another.
std::string named_after(const std::string& source, const char* ending, const Options& options) {
    return options.output_folder + Path(source).stem().string() + ending;
}

// The file that -o names, or else `usual`. An earlier one is removed at once, so that make cannot
// take it for the result of a step that failed.
std::string clear_output(const std::string& usual, const Options& options) {
    Options named = options;
    if (named.output.empty()) named.output = usual;
    require_nothing_lost(named);
    if (is_file(named.output)) std::remove(named.output.c_str());
    return named.output;
}

// A report quotes the sources, and the program may be run from any folder.
Options with_full_paths_if_traced(Options options) {
    if (!options.traces) return options;
    for (std::vector<std::string>* paths : {&options.files, &options.include_folders}) {
        for (std::string& path : *paths) path = std::filesystem::absolute(path);
    }
    return options;
}

std::string rule_for(const std::string& source, const std::string& target, const Options& options) {
    const Rule& rule = options.rule;
    Command flags = rule.targets.empty() ? Command{"-MQ", target} : Command{"-MT", rule.targets};
    flags.emplace_back(rule.omits_system ? "-MM" : "-M");
    if (rule.has_header_targets) flags.emplace_back("-MP");
    return preprocess(source, flags, options);
}

// For -MD and -MMD.
void write_rule(const Command& sources, const std::string& target, const Options& options) {
    if (!options.rule.comes_with_object || sources.empty()) return;
    std::string rules;
    for (const std::string& source : sources) rules += rule_for(source, target, options);
    const std::string usual = Path(target).replace_extension(".d");
    write_file(options.depfile.empty() ? usual : options.depfile, rules);
}

// For -E, -M and -MM.
void print_preprocessed(const Command& sources, const Options& options) {
    const bool is_rule = options.goal == Goal::dependencies;
    std::string text;
    for (const std::string& source : sources) {
        text += is_rule ? rule_for(source, named_after(source, ".o", options), options)
                        : preprocess(source, {"-E"}, options);
    }
    const std::string& file =
        is_rule && !options.depfile.empty() ? options.depfile : options.output;
    if (file.empty()) {
        std::fputs(text.c_str(), stdout);
    } else {
        write_file(file, text);
    }
}

// A Makefile expects one object file for a source, where the host's side and the device's are two.
std::string joined(const Command& objects) {
    if (objects.size() == 1) return objects[0];
    const std::string whole = objects[0] + ".whole.o";
    compile({Command{find_compiler(), "-r", "-nostdlib", "-o", whole} + objects});
    return whole;
}

void make_objects(const Command& sources, const Options& options) {
    Command outputs;
    for (const std::string& source : sources)
        outputs.push_back(clear_output(named_after(source, ".o", options), options));
    const Options compiling = with_full_paths_if_traced(options);
    const Command full_sources = sources_of(compiling);
    Compiler compiler(compiling);
    for (size_t i = 0; i < sources.size(); ++i) {
        const std::string object = joined(compiler.compile_source(full_sources[i]));
        write_rule({sources[i]}, outputs[i], options);
        deliver(object, outputs[i]);
    }
    compiler.say_if_translated();
}

// Device code is linked with all the rest, which leaves nothing for -dlink to do.
void make_empty_object(const Options& options) {
    const std::string output = clear_output(options.output_folder + "a_dlink.o", options);
    const TemporaryFolder folder;
    compile({{find_compiler(), "-c", folder.write("empty.cpp", ""), "-o", folder.file("empty.o")}});
    deliver(folder.file("empty.o"), output);
}

// Returns the name of the program or the library.
std::string make_whole(const Command& sources, const Options& options) {
    const bool is_library = options.goal == Goal::library;
    std::string output =
        clear_output(options.output_folder + (is_library ? "a.a" : "a.out"), options);
    const Options compiling = with_full_paths_if_traced(options);
    Compiler compiler(compiling);
    const TemporaryFolder folder;
    const std::string whole = folder.file("whole");
    Command objects = compiler.compile_all();
    if (is_library) {
        for (const std::string& file : options.files) {
            if (file.ends_with(".o")) objects.push_back(file);
        }
        // Unlike `r`, `q` keeps objects of the same name from different folders.
        compile({Command{"ar", "qcs", whole} + objects});
    } else {
        link_program(objects, whole, options);
    }
    write_rule(sources, output, options);
    deliver(whole, output);
    compiler.say_if_translated();
    return output;
}

}  // namespace

int act_as_nvcc(const Options& options) {
    pass_on_interruptions();
    const Command sources = sources_of(options);
    if (options.goal >= Goal::objects && sources.empty())
        throw InputError("warpsim: there is nothing to compile: name a .cu, .cpp or .c file");
    if (options.goal == Goal::objects && sources.size() > 1 &&
        !(options.output.empty() && options.depfile.empty())) {
        throw InputError(
            "warpsim: each source gets an object file of its own, so with -c and -o "
            "or -MF, name only one");
    }
    if (options.goal >= Goal::preprocessed) {
        print_preprocessed(sources, options);
    } else if (options.goal == Goal::objects) {
        make_objects(sources, options);
    } else if (options.goal == Goal::device_link) {
        make_empty_object(options);
    } else {
        const std::string output = make_whole(sources, options);
        if (options.runs && options.goal == Goal::program)
            return execute(Command{real_path(output)} + options.program_arguments);
    }
    return 0;
}

}  // namespace warpsim
