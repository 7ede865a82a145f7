#include "common/io/text.hpp"

#include "common/io/csv.hpp"
#include "common/io/numbers.hpp"
#include "common/io/utf8.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

using namespace warpbook;
using namespace std::string_literals;

namespace {

// Each row as "NUMBER:cell|cell ".
std::string rows_of(const std::string& text, char separator = ',') {
    CsvReader reader("table", text, separator);
    std::string rows;
    for (CsvRow row; reader.next(row); rows.back() = ' ') {
        rows += std::to_string(row.number) + (row.comment.empty() ? ":" : "#");
        for (const std::string& cell : row.cells) rows += cell + "|";
    }
    return rows;
}

}  // namespace

TEST_CASE("a byte-order mark is honoured, and nothing is guessed") {
    const ScratchFolder folder;
    const auto read = [&](const std::string& bytes) {
        return read_text_file(folder.write("a", bytes), 99);
    };
    for (const std::string& bytes :
         {"x\xe2\x82\xac"s, "\xef\xbb\xbfx\xe2\x82\xac"s, "\xff\xfex\0\xac\x20"s,
          "\xfe\xff\0x\x20\xac"s, "\xff\xfe\0\0x\0\0\0\xac\x20\0\0"s,
          "\0\0\xfe\xff\0\0\0x\0\0\x20\xac"s}) {
        CHECK(read(bytes) == "x\u20ac");
    }
    CHECK(read("x\x80") == "x\x80");
    CHECK_THROWS_WITH(read("x\0\xac\x20"s), mentions("UTF-16 or UTF-32 without a byte-order mark"));
    CHECK_THROWS_WITH(read("\xff\xfex"), mentions("starts as UTF-16LE, but is damaged"));
    CHECK_THROWS_WITH(read("PK\3\4"), mentions("as CSV"));
    CHECK_THROWS_WITH(read("abcd\0"s), mentions("not a text"));
}

TEST_CASE("text is taken apart into letters and stray bytes") {
    std::string_view text = "a\u00e9\u20ac\U0001f600\xe9z\xc0\x80\xf4\x90\x80\x80\xe2\x82";
    std::u32string letters;
    std::u32string strays;
    while (!text.empty()) {
        const Letter letter = take_letter(text);
        (letter.valid ? letters : strays) += letter.code;
    }
    CHECK((letters == U"a\u00e9\u20ac\U0001f600z"));
    CHECK((strays == U"\xe9\xc0\x80\xf4\x90\x80\x80\xe2\x82"));
    CHECK(quoted_excerpt(std::string(59, 'a') + "\u20ac") == "'" + std::string(59, 'a') + "...'");
}

TEST_CASE("CSV rows are split and numbered as a spreadsheet does") {
    CHECK(rows_of("a,b\r\n\r\n,,\rc,,d,,\ne") == "1:a|b 4:c||d 5:e ");
    CHECK(rows_of("a\r\r\nb\r\r\n") == "1:a 2:b ");
    CHECK(rows_of(" \"a,\"\"b\"\"\" , \"c\nd\"\n\u00a0e\t") == "1:a,\"b\"|c\nd 2:e ");
    CHECK(rows_of("\"Big\" one,5\" disk") == "1:\"Big\" one|5\" disk ");
    CHECK(rows_of("sep=;\n1,5;2") == "1:1,5|2 ");
    CHECK(rows_of("\ta\t\tb", '\t') == "1:|a||b ");
    CHECK(rows_of("  a   \"b c\"\t d ", ' ') == "1:a|b c|d ");
    CHECK(rows_of("# a,\"b\n// c\nd") == "1#a|\"b 2#c 3:d ");
    CHECK_THROWS_WITH(rows_of("a\n\"b\nc"), mentions("row 2: the quote"));
    CHECK_THROWS_WITH(rows_of(std::string(max_csv_columns, ',')), mentions("columns"));
}

TEST_CASE("numbers are read as people write them") {
    const std::pair<const char*, double> numbers[] = {
        {"+1.5", 1.5},       {"-1,5", -1.5},     {"\u22122", -2},          {".5", 0.5},
        {"5.", 5},           {"1,5E+02", 150},   {"1.250e2", 125},         {"1,234.5", 1234.5},
        {"1.234,5", 1234.5}, {"1,000,000", 1e6}, {"1\u202f234,5", 1234.5}, {"1'234", 1234},
        {"50 %", 0.5},       {"(3)", -3},        {"0,125", 0.125},         {"1e-999", 0}};
    for (const auto& [text, value] : numbers) {
        INFO(text);
        const WrittenNumber number = parse_number(text).value_or(WrittenNumber{.value = 99});
        CHECK(number.value == value);
        CHECK_FALSE(number.ambiguous);
    }
    for (const char* text : {"", "-", ".", "nan", "inf", "1e", "0x10", "1 2", "1.2.3", "1,234,5",
                             "--1", "3px", "1.5-2"}) {
        INFO(text);
        CHECK_FALSE(parse_number(text).has_value());
    }
}

TEST_CASE("written CSV keeps text as text") {
    const ScratchFolder folder;
    CsvWriter writer(folder.file("a.csv"));
    writer.write_row({"plain", "a,b", "say \"hi\"", "two\nlines", ""});
    writer.write_row({"=1+1", "@a", "-1+2", "+b", "\t=1", "-1.5", "-2e-3"});
    writer.commit();
    CHECK(read_whole_file(folder.file("a.csv")) ==
          "plain,\"a,b\",\"say \"\"hi\"\"\",\"two\nlines\",\n"
          "'=1+1,'@a,'-1+2,'+b,\"'\t=1\",-1.5,-2e-3\n");
}
