#include "records.hpp"

#include <csv.h>

#include <algorithm>
#include <utility>

namespace cli {
namespace {

/// libcsv, fed a line at a time so that each record's line is known.
class record_parser {
 public:
  record_parser(char separator, std::size_t longest) {
    csv_init(&parser_, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    csv_set_blk_size(&parser_, longest + 1);
  }
  record_parser(const record_parser&) = delete;
  record_parser& operator=(const record_parser&) = delete;
  ~record_parser() { csv_free(&parser_); }

  /// Takes one record off the front of `text`, and returns how many lines that was.
  std::size_t take(std::string_view& text, record& found) {
    found_ = &found;
    found.fields.clear();
    found.has_broken_quotes = false;
    is_complete_ = false;
    std::string_view rest = text;
    std::size_t lines = 0;
    while (!is_complete_ && !found.has_broken_quotes && !rest.empty()) {
      const std::string_view line = take_line(rest);
      ++lines;
      found.has_broken_quotes =
          csv_parse(&parser_, line.data(), line.size(), on_field, on_end, this) != line.size() ||
          (rest.empty() && csv_fini(&parser_, on_field, on_end, this) != 0);
    }
    if (!found.has_broken_quotes) {
      text = rest;
      return lines;
    }
    // An open quote swallows the lines after it, so the parser is reset and those are read again.
    csv_set_opts(&parser_, CSV_REPALL_NL);
    csv_fini(&parser_, nullptr, nullptr, nullptr);
    csv_set_opts(&parser_, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    take_line(text);
    return 1;
  }

 private:
  static void on_field(void* field, std::size_t size, void* self) {
    constexpr std::size_t most_fields = 20'000;  // More than a spreadsheet has, so none that matters is lost.
    std::vector<std::string>& fields = static_cast<record_parser*>(self)->found_->fields;
    if (fields.size() < most_fields) fields.emplace_back(trimmed({static_cast<const char*>(field), size}));
  }
  static void on_end(int /*ending*/, void* self) { static_cast<record_parser*>(self)->is_complete_ = true; }

  csv_parser parser_{};
  record* found_ = nullptr;
  bool is_complete_ = false;
};

}  // namespace

std::string_view take_line(std::string_view& text) {
  const auto length = static_cast<std::size_t>(
      std::ranges::find_if(text, [](char letter) { return letter == '\r' || letter == '\n'; }) -
      text.begin());
  const std::string_view line = text.substr(0, length + (text.substr(length).starts_with("\r\n") ? 2 : 1));
  text.remove_prefix(line.size());
  return line;
}

std::string_view trimmed(std::string_view text) {
  for (std::size_t before = std::string_view::npos; std::exchange(before, text.size()) != text.size();) {
    for (const std::string_view space : {" ", "\t", "\xC2\xA0"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

void each_record(std::string_view text, char separator, std::size_t first_line,
                 const std::function<void(const record&)>& take) {
  record_parser parser{separator, text.size()};
  record found{.line = first_line, .fields = {}};
  while (!text.empty()) {
    const std::size_t lines = parser.take(text, found);
    while (!found.fields.empty() && found.fields.back().empty()) found.fields.pop_back();
    // A table that is copied from a chat has these marks around it.
    if (found.fields.size() == 1 && found.fields[0].starts_with("```")) found.fields.clear();
    if (!found.fields.empty() || found.has_broken_quotes) take(found);
    found.line += lines;
  }
}

}  // namespace cli
