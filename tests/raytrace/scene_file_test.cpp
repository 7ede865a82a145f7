#include "chapters/01_raytrace/scene/scene_file.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

using Numbers = std::vector<float>;

Numbers numbers_in(const std::string& text) {
    const ScratchFolder folder;
    Numbers numbers;
    for (const raytrace::Sphere& s : raytrace::read_scene(folder.write("scene.csv", text))) {
        numbers.insert(numbers.end(), {s.x, s.y, s.z, s.radius, s.r, s.g, s.b});
    }
    return numbers;
}

void check_refused(const std::string& text, const std::string& words) {
    INFO(text);
    CHECK_THROWS_WITH(numbers_in(text), mentions(words));
}

std::string with_header(const std::string& rows) {
    return "x,y,z,radius,r,g,b\n" + rows;
}

}  // namespace

TEST_CASE("a scene reads the same however it was saved") {
    const std::string rows = "-1.5,2,3,4,0.25,0.5,1\n5,6,7,8,0,1,0\n";
    const std::string semicolon_rows = "-1,5;2;3;4;0,25;0,5;1\r\n5;6;7;8;0;1;0\r\n";
    const std::string tab_header = "name\tx\ty\tz\tradius\tr\tg\tb\t\r";
    const std::string files[] = {
        with_header(rows),
        rows,
        semicolon_rows,
        "\ufeffX;Y;Z;Radius (px);Red;Green;Blue\r\n;;;;;;\r\n" + semicolon_rows,
        "My scene, 2nd try\nSpheres:,2\n\n" + with_header(rows),
        "# made by hand\n" + with_header("#9,9,9,9,1,1,1\n" + rows + "\"# the end, really\",,\n"),
        "# x,y,z,radius,r,g,b\nb,g,r,radius,z,y,x\n1,0.5,0.25,4,3,2,-1.5\n0,1,0,8,7,6,5",
        "# y x z radius r g b\n2 -1.5e+00 3 4 0.25 0.5 1\n6 5 7 8 0 1 0\n",
        "#,x,y,z,radius,r,g,b\n1,-1.5,2,3,4,0.25,0.5,1\n2,5,6,7,8,0,1,0\n",
        tab_header + "\"a\rb\"\t\u22121,5\t2\t3\t4\t25%\t0,5\t1\r\t5\t6\t7\t8\t0\t1\t0\tnote",
        with_header(
            "\"-1,5\",2,3,4,\"0,25\",\"0,5\",1 # the sun\ny,x,z,radius,r,g,b\n6,5,7,8,0,1,0"),
    };
    for (const std::string& file : files) {
        INFO(file);
        CHECK(numbers_in(file) == Numbers{-1.5, 2, 3, 4, 0.25, 0.5, 1, 5, 6, 7, 8, 0, 1, 0});
    }
}

TEST_CASE("the rest of a scene says what 1,250 means, or it is refused") {
    CHECK(numbers_in("1.250,0,0,1,1,1,1")[0] == 1.25);
    CHECK(numbers_in("1,250;0;0;1;0,5;1;1")[0] == 1.25);
    CHECK(numbers_in("\"1,250\",0,0,1,0.5,1,1")[0] == 1250);
    CHECK(numbers_in("1.250;2.000,5;0;1;1;1;1")[0] == 1250);
    check_refused("1,250;0;0;1;1;1;1", "column A (x): '1,250' could be 1.25 or 1250");
    check_refused("1.250;0;0;1;0,5;1;1", "'1.250' could be 1.25 or 1250");
}

TEST_CASE("a bad cell is named by row and column") {
    check_refused("Title\n\n" + with_header("1,2,3,4,0,0,0\n\n1,two,3,4,0,0,0"),
                  "scene.csv', row 6, column B (y): 'two' is not a number");
    check_refused("1,2,oops,4,0,0,0\n1,2,3,4,0,0,0", "row 1, column C (z)");
    check_refused(with_header("1,2,3,4,0,0"), "column G (b): the cell is empty");
    check_refused(with_header("nan,2,3,4,0,0,0"), "'nan' is not a number");
    check_refused(with_header("1,2,-2e9,4,0,0,0"), "too large");
    check_refused(with_header("1,2,1e999,4,0,0,0"), "too large");
    check_refused(with_header("1,2,3,1e-60,0,0,0"), "more than 0");
    check_refused(with_header("1,2,3,4,0,128,0"), "divide them by 255");
    check_refused(with_header("1,2,3,4,0,0,-0.1"), "outside 0..1");
}

TEST_CASE("a bad header is explained") {
    check_refused("x,y,size,r,g,b\n1,2,4,0,0,0", "no column 'z' or 'radius'");
    check_refused("x,y,z,radius,r,g,b,Red\n", "columns E and H both name 'r'");
    check_refused("# r,g,b,x,y,z,size\n0,0,0,1,1,1,1", "no column 'radius'");
    check_refused("t,u,v,w,m,n,o\n1,2,3,4,0,0,0", "no header");
    check_refused(with_header(""), "no spheres");
    check_refused("\n", "is empty");
}

TEST_CASE("no row of a scene is silently dropped, shifted or made up") {
    const std::string named = "name,x,y,z,radius,r,g,b\n";
    check_refused(with_header("1,5,2,3,1,0,0,1"), "decimal commas need quotes");
    check_refused("1,2,3,4,0,0,0,1", "without a header");
    check_refused(with_header("1,2,3,4,0,0,0\n#N/A,2,3,4,0,0,0"), "row 3, column A: '#N/A'");
    check_refused(named + "#1,1,2,3,4,0,0,0", "'#1'");
    check_refused(named + "\"a,1,2,3,4,0,0,0\nb\",1,2,3,4,0,0,0", "row 2: a quote");
    check_refused(named + "a,1,2,3,4,0,0,0\nTotal,1,2,3,4,0,0,0", "row 3: 'Total'");
    check_refused("1,2,3,4,0,0,0\n" + with_header("1,2,3,4,0,0,0"), "row 2: the header must");
}

TEST_CASE("words in an older encoding do no harm, and a number in one is refused with the cause") {
    const std::string rows = "name,x,y,z,radius (\xb5m),r,g,b\n\xe9t\xe9,1,2,3,4,0,0,1\n";
    for (const char* title : {"Sc\xe8ne \x96 1\n", "# \xb3\xa1\xbe\xb0\x81\x7c\n"}) {  // 1252, GBK
        CHECK(numbers_in(title + rows) == Numbers{1, 2, 3, 4, 0, 0, 1});
    }
    check_refused(with_header("\x96"
                              "1,2,3,4,0,0,1"),
                  R"('\x961' (which is not UTF-8; save the file)");
    check_refused("x\xa0,y,z,radius,r,g,b\n1,2,3,4,0,0,1", "which is not UTF-8");
    check_refused(with_header("1,2,3,4,0,0,1\n\x1a"), "end-of-file byte");
}
