#include "chapters/01_raytrace/scene/number_table.hpp"

#include "chapters/01_raytrace/scene/table_layout.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

using namespace warpbook;

TEST_CASE("a table is refused past its limits") {
    const ScratchFolder folder;
    const auto any = [](double) -> const char* { return nullptr; };
    const TableFormat format{{{"u", "", any}, {"v", "", any}}, "points", 2, 20};
    const auto read = [&](const std::string& text) {
        return read_number_table(folder.write("a.csv", text), format);
    };
    CHECK(read("v,u\n1,2\n3,4") == std::vector<float>{2, 1, 4, 3});
    CHECK_THROWS_WITH(read("v,u\n1,2\n3,4\n5,6"), mentions("row 4: the limit is 2 points"));
    CHECK_THROWS_WITH(read(std::string(21, ' ')), mentions("the limit is 20 bytes"));
}

TEST_CASE("columns are named as in a spreadsheet") {
    CHECK(column_letters(25) + column_letters(26) + column_letters(702) == "ZAAAAA");
}
