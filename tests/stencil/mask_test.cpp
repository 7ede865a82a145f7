#include "chapters/05_stencil/mask.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

using namespace stencil;
using Weights = std::vector<double>;

namespace {

Mask from_text(const std::string& text) {
    const ScratchFolder folder;
    return parse_mask(folder.write("my mask.txt", text));
}

}  // namespace

TEST_CASE("named masks have their shapes") {
    CHECK(parse_mask("5x3").size == warpbook::Extent{5, 3});
    CHECK(parse_mask("5x3").is_rectangle());
    CHECK(parse_mask("cross:3").weights == Weights{0, 1, 0, 1, 1, 1, 0, 1, 0});
    CHECK(parse_mask("disk:5").weights ==
          Weights{0, 0, 1, 0, 0, 0, 1, 1, 1, 0, 1, 1, 1, 1, 1, 0, 1, 1, 1, 0, 0, 0, 1, 0, 0});
    CHECK_FALSE(parse_mask("disk:5").is_rectangle());
}

TEST_CASE("a mask file reads the same however it was saved") {
    for (const char* text : {
             "1 0.5 0\n-2 0 0\n0 0 3",
             "1,0.5,0\r\n-2,0,0\r\n0,0,3\r\n\r\n",
             "1, 0.5, 0,\r-2, 0, 0,\r0, 0, 3\r",
             "\uFEFF1;0,5;0\n-2;0;0\n0;0;3\n;;\n",
             "1\t0,5\t0\n-2\t0\t0\n0\t0\t3\n",
             "1,\"0,5\",0\n-2,0,0\n0,0,3\n",
             "# edges; or so, we hope\n\n  1   1/2  0\n -2   0    0\n  0   0    3e0\n",
             "[[ 1.   0.5  0. ]\n [-2.   0.   0. ]\n [ 0.   0.   3. ]]\n",
             "1,0.5,0\n-2 0 0\n0\t0\t3\n",
             "[1 0.5 0; -2 0 0; 0 0 3]",
             "[1,0.5,0;-2,0,0;0,0,3];\n",
             "[1, 0.5, 0;\n -2, 0, 0;\n 0, 0, 3]",
             "1 0,5 0; -2 0 0; 0 0 3",
             "[[1, 0.5, 0], [-2, 0, 0], [0, 0, 3]]",
             "[\n [1,\n 0.5, 0],\n [-2, 0,\n 0],\n [0, 0, 3]\n]",
             "{{1, 0.5, 0}, // top\n {-2, 0, 0}, {0, 0, 3}};",
             "((1, 0.5, 0), (-2, 0, 0), (0, 0, 3))",
             "1,0.5,0\n(2),0,0\n0,0,3",
             "#N 3\n#TODO\n#WARNING! do not edit\n#####\n#1,2,1\n1,0.5,0 #TOP\n-2,0,0\n0,0,3",
             "# arr\xeat\n# \xc4\xa3\xb0\xe5\x81\x5b\n1 0.5 0\n-2 0 0\n0 0 3",
         }) {
        INFO(text);
        const Mask mask = from_text(text);
        CHECK(mask.size == warpbook::Extent{3, 3});
        CHECK(mask.weights == Weights{1, 0.5, 0, -2, 0, 0, 0, 0, 3});
    }
    CHECK(from_text("1\n2\n1\n").size == warpbook::Extent{1, 3});
    CHECK(from_text("[1; 2; 1]").size == warpbook::Extent{1, 3});
    CHECK(from_text("[[1], [2], [1]]").size == warpbook::Extent{1, 3});
    CHECK(from_text("[1 2 1]").size == warpbook::Extent{3, 1});
    CHECK(from_text("0,25;0,5;0,25").weights == Weights{0.25, 0.5, 0.25});
    CHECK(from_text("100\n200\n100").weights == Weights{100, 200, 100});
    CHECK(from_text("010\r\n111\r\n010\r\n").weights == parse_mask("cross:3").weights);
    CHECK(from_text("1,100,1").weights == Weights{1, 100, 1});
    CHECK(from_text("1 100 100").weights == Weights{1, 100, 100});
}

TEST_CASE("a bad mask is refused with the cause") {
    CHECK_THROWS_WITH(from_text("1 1 1\n\n1 1\n1 1 1\n"), mentions("ragged: row 3 has 2"));
    CHECK_THROWS_WITH(from_text("1 1\n1 1\n"), mentions("is 2x2: an even side"));
    CHECK_THROWS_WITH(from_text("\n \n"), mentions("empty"));
    CHECK_THROWS_WITH(from_text("0 0 0"), mentions("all its numbers are zero"));
    CHECK_THROWS_WITH(from_text("1 x 1"), mentions("row 1, column 2"));
    CHECK_THROWS_WITH(from_text("1,,1"), mentions("an empty cell"));
    CHECK_THROWS_WITH(from_text("1 1/0 1"), mentions("not a number"));
    CHECK_THROWS_WITH(from_text("[[1, 1, 1], [1], [1, 1, 1]]"), mentions("ragged"));
    CHECK_THROWS_WITH(from_text("010\n1111\n010"), mentions("ragged"));
    for (const char* digits : {"111\n111\n111", "101\n111\n101", "121\n242\n121"}) {
        CHECK_THROWS_WITH(from_text(digits), mentions("could be one weight or a row"));
    }
    for (const char* failed : {"#DIV/0!,1,0\n1,1,1\n", "1,#N/A\n", "1\n#REF!\n1\n1",
                               "#NV;1;0\n1;1;1", "#NAME?\t1\t0\n1\t1\t1", "#####,1,0\n1,1,1"}) {
        CHECK_THROWS_WITH(from_text(failed), mentions("formula failed"));
    }
    CHECK_THROWS_WITH(parse_mask("4x3"), mentions("must be odd"));
    CHECK_THROWS_WITH(parse_mask("disk:8"), mentions("must be odd"));
    CHECK_THROWS_WITH(parse_mask("cross:"), mentions("after the colon"));
    CHECK_THROWS_WITH(parse_mask("0x0"), mentions("not a size"));
    CHECK_THROWS_WITH(parse_mask("257x3"), mentions("past the limit"));
    CHECK_THROWS_WITH(parse_mask("no-such-mask.txt"), mentions("no-such-mask.txt"));
}
