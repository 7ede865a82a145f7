#include "tools/marker/teacher/lab_sheet.hpp"

#include <fmt/core.h>

#include "tools/pages/region.hpp"

namespace warpbook::exercise {
namespace {

constexpr const char* lab_sheet_text = R"(# Lab sheet

In this lab you work on CUDA, the language of NVIDIA's graphics cards. You need Debian or Ubuntu
Linux, but no card: a simulator runs your code, and marks it as it will for your teacher.

## The tasks

| Task | Kind | About | Read first | Points |
|---|---|---|---|--:|
{rows}| **Total** | | | | **{total}** |

A task has three marks: for being correct, for being safe, and for being efficient. Its page says
what each of them needs. The lessons may mention other exercises, which are not part of this lab.

## How to start

Type these commands in this folder. The first one installs what is missing and builds the marker,
which takes a few minutes, once.

```sh
./course exercise list
./course exercise start {first}
```

`start` prints the task, and makes the file `answers/{first}.cu`.
Edit that file, and have it marked as often as you like. Hints cost no points.

```sh
./course exercise check {first}
./course exercise hint {first}
```

## What to hand in

```sh
./course exercise submit
```

This makes the one file to upload, `answers.zip`. It also tells you which tasks are missing or have
not passed. You may rename the zip. If you change an answer afterwards, run `submit` again. If your
class hands in through git, commit and push the `answers` folder instead.

## If your teacher sends a fix

With git, run `git pull`. If you get a zip, unpack it over this folder, with
`unzip -o -DD FILE.zip` typed here. Neither touches your `answers` folder.

## More help

[Exercises](docs/exercises.md) explains the commands and the marks,
[Troubleshooting](docs/troubleshooting.md) the error messages, and the [glossary](docs/glossary.md)
the words. [About Warpbook](ABOUT.md) describes the whole course.
)";

}  // namespace

std::string lab_sheet(const std::vector<Exercise>& exercises, const CourseFiles& files) {
    std::string rows;
    int total = 0;
    for (const Exercise& exercise : exercises) {
        const std::filesystem::path place = place_of(exercise);
        const std::filesystem::path lesson = place.parent_path().parent_path() / "README.md";
        const std::string reading =
            files.contains(lesson)
                ? fmt::format("[The {} lesson]({})", pages::markdown_text(exercise.chapter),
                              lesson.string())
                : "";
        rows += fmt::format("| [`{}`]({}/task.md) | {} | {} | {} | {} |\n", exercise.name,
                            place.string(), exercise.rubric.kind,
                            pages::markdown_text(exercise.rubric.title), reading,
                            exercise.rubric.max_points());
        total += exercise.rubric.max_points();
    }
    return fmt::format(fmt::runtime(lab_sheet_text), fmt::arg("rows", rows),
                       fmt::arg("total", total), fmt::arg("first", exercises.front().name));
}

}  // namespace warpbook::exercise
