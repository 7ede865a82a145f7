#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <map>

#include "common/base/error.hpp"
#include "tools/marker/commands.hpp"
#include "tools/marker/files.hpp"
#include "tools/marker/judge.hpp"
#include "tools/marker/student/desk.hpp"

namespace warpbook::exercise {
namespace {

constexpr useconds_t pause_microseconds = 150'000;

// Ctrl-C is the way out, so it is no failure. It may come at any moment: files are written whole or
// not at all, and the runner clears up after a marker that has gone.
void leave(int /*signal*/) {
    [[maybe_unused]] const ssize_t ignored = write(STDOUT_FILENO, "\n", 1);
    _exit(0);
}

// An answer as it is on disk. One that is missing has neither.
struct Sight {
    std::string text = {};
    std::string trouble = {};  // why it cannot be read

    bool operator==(const Sight&) const = default;
};

// It reads the answers by name several times a second. Unlike inotify, that works however an editor
// saves, and in folders that a virtual machine shares with its host.
class Watcher {
public:
    explicit Watcher(const Desk& desk) : desk_(desk) {
        for (const Exercise& exercise : desk.exercises()) accept(exercise);
    }

    void begin(const Exercise& exercise) {
        const bool was_started = is_present(desk_.answer_file(exercise));
        introduce(desk_, exercise);
        accept(exercise);
        if (was_started) {
            mark(exercise);
        } else {
            say_waiting();
        }
    }

    [[noreturn]] void run() {
        while (true) {
            usleep(pause_microseconds);
            for (const Exercise& exercise : desk_.exercises()) {
                if (was_saved(exercise)) mark(exercise);
            }
        }
    }

    static void say_waiting() {
        fmt::print("\nWaiting for you to save an answer. Ctrl-C ends.\n");
        std::fflush(stdout);
    }

private:
    [[nodiscard]] Sight look_at(const Exercise& exercise) const {
        const std::string file = desk_.answer_file(exercise);
        if (!is_present(file)) return {};
        try {
            return {.text = read_answer(file)};
        } catch (const InputError& error) {
            return {.trouble = error.what()};
        }
    }

    void accept(const Exercise& exercise) { seen_[exercise.name] = look_at(exercise); }

    // A change counts once it has stood for a moment, so a file that is half saved is not marked.
    bool was_saved(const Exercise& exercise) {
        const Sight now = look_at(exercise);
        if (now == seen_[exercise.name]) return false;
        usleep(pause_microseconds);
        if (look_at(exercise) != now) return false;
        seen_[exercise.name] = now;
        return now != Sight{};
    }

    static void print_rule(const std::string& words) {
        fmt::print("\n{:-<72}\n", "---- " + words + " ");
    }

    void mark(const Exercise& exercise) {
        const Sight& sight = seen_[exercise.name];
        const std::string file = desk_.answer_file(exercise);
        print_rule("Checking " + file);
        if (!sight.trouble.empty()) {
            warn(sight.trouble);
        } else if (mark_attempt(desk_, exercise, {file, sight.text, fresh_seed()})) {
            move_on_from(exercise);
        }
        say_waiting();
    }

    void move_on_from(const Exercise& exercise) {
        const Exercise* next = desk_.next_to_do(&exercise);
        if (next == nullptr) {
            fmt::print("\nYou have passed every exercise.\n");
            return;
        }
        const bool is_new = !is_present(desk_.answer_file(*next));
        print_rule("Next: " + next->name);
        introduce(desk_, *next);
        if (is_new) accept(*next);
    }

    const Desk& desk_;
    std::map<std::string, Sight> seen_;
};

}  // namespace

int watch_answers(const std::string& root, const std::string& name) {
    const Desk desk(root);
    const Exercise* first = name.empty() ? desk.next_to_do() : &desk.find(name);
    std::signal(SIGINT, leave);
    Watcher watcher(desk);
    if (first != nullptr) {
        watcher.begin(*first);
    } else {
        fmt::print("You have passed every exercise.\n");
        Watcher::say_waiting();
    }
    watcher.run();
}

}  // namespace warpbook::exercise
