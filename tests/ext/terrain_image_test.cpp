// The formats that hold no scale of their own: PNG, raw and JSON.
#include <doctest/doctest.h>

#include <arcshot/ext/terrain_file.hpp>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace {

// A level of 8 bits is a metre. The map is 5 x 5, and its levels count up from the north-west.
const arcshot::terrain_options metre_levels{.cell_size = 10, .height_range = {{0, 255}}};
constexpr png_byte image_side = 5;

void check_counting_map(const arcshot::terrain_result& read) {
  REQUIRE_MESSAGE(static_cast<bool>(read), read.error);
  for (int row = 0; row < image_side; ++row)
    for (int column = 0; column < image_side; ++column)
      CHECK(*read.map.view().height(10 * column, 40 - 10 * row) ==
            doctest::Approx(row * image_side + column));
}

/// `tint` is added to the blue of the last pixel.
std::string counting_png(int colour_type, int interlace, png_byte tint = 0) {
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto write = [](png_structp to, png_bytep bytes, std::size_t count) {
    static_cast<std::string*>(png_get_io_ptr(to))->append(bytes, bytes + count);
  };
  png_set_write_fn(png, &file, write, nullptr);
  png_set_IHDR(png, info, image_side, image_side, 8, colour_type, interlace, 0, 0);
  const std::size_t channels = png_get_channels(png, info);
  std::vector<png_color> palette;
  std::vector<png_byte> pixels;
  for (png_byte level = 0; level < image_side * image_side; ++level) {
    palette.push_back({level, level, level});
    pixels.insert(pixels.end(), channels, level);
    if ((colour_type & PNG_COLOR_MASK_ALPHA) != 0) pixels.back() = 255;
  }
  pixels.back() += tint;
  if (colour_type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(png, info, palette.data(), image_side * image_side);
  std::vector<png_bytep> rows(image_side);
  for (std::size_t row = 0; row < image_side; ++row) rows[row] = &pixels[row * image_side * channels];
  png_set_rows(png, info, rows.data());
  png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
  png_destroy_write_struct(&png, &info);
  return file;
}

arcshot::terrain_result loaded_as(const char* name, const std::string& content,
                                  const arcshot::terrain_options& options) {
  std::ofstream{name, std::ios::binary} << content;
  arcshot::terrain_result read = arcshot::load_terrain(name, options);
  std::filesystem::remove(name);
  return read;
}

bool says(const arcshot::terrain_result& read, const char* cause) {
  return read.error.find(cause) != std::string::npos;
}

}  // namespace

TEST_CASE("a PNG is read if it is grey, whatever its colour type") {
  for (const int type : {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_PALETTE,
                         PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA})
    for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7})
      check_counting_map(arcshot::parse_terrain(counting_png(type, interlace), metre_levels));
  CHECK(says(arcshot::parse_terrain(counting_png(PNG_COLOR_TYPE_RGB, 0, 1), metre_levels),
             "in colour, in row 5"));
}

TEST_CASE("a raw square is known by its name or its length") {
  std::string raw;
  for (char level = 0; level < image_side * image_side; ++level) raw.append(2, level);
  check_counting_map(arcshot::parse_terrain(raw, metre_levels));
  check_counting_map(loaded_as("counting.R16", raw, metre_levels));
  CHECK(says(arcshot::parse_terrain(raw), "holds no scale"));
  CHECK(says(loaded_as("counting.r16", raw + "ab", metre_levels), "52 bytes are not a square"));
  // The low byte is first, and samples may happen to be text.
  CHECK(loaded_as("flat.r16", "1 1 1 1 ", metre_levels).map.heights.at(0) == doctest::Approx(0x2031 / 257.0));

  CHECK(says(loaded_as("counting.raw", raw, metre_levels), "which row is first"));
  arcshot::terrain_options unity = metre_levels;
  unity.north_row_first = false;
  const arcshot::terrain_result flipped = loaded_as("counting.raw", raw, unity);
  CHECK(*flipped.map.view().height(10, 0) == doctest::Approx(1));
}

TEST_CASE("the format is told even if the file lacks its scale") {
  using enum arcshot::terrain_format;
  CHECK(arcshot::parse_terrain("[1, 2, 3, 4]").format == json_array);
  CHECK(arcshot::parse_terrain("\x89PNG").format == png);
  CHECK(arcshot::parse_terrain("1 1 1 1 ", {}, "flat.R16").format == raw);
  CHECK(says(arcshot::parse_terrain("1 1 1 1 ", metre_levels, "flat.raw.gz"), "which row is first"));
  CHECK(arcshot::parse_terrain("ncols 2").format == esri_ascii);
  CHECK(arcshot::parse_terrain("0 0 1\n1 0 1\n0 1 1\n1 1 1\n").format == xyz_text);
  CHECK(arcshot::parse_terrain("Dear map,").format == unknown);
}

TEST_CASE("JSON holds rows of heights, or a flat square") {
  const auto parsed = [](const char* text) { return arcshot::parse_terrain(text, {.cell_size = 10}); };
  for (const char* text :
       {"[[1,2.5],[-3,4e1]]", "\xEF\xBB\xBF[\r\n [1, 2.5 ],\r\n [-3, 40]\r\n]\r\n", "[1,2.5,-3,40]"}) {
    const arcshot::terrain_result read = parsed(text);
    CHECK(*read.map.view().height(10, 10) == 2.5);
    CHECK(*read.map.view().height(10, 0) == 40);
  }
  CHECK(parsed("[[1,2,null],[4,5,6]]").map.heights[2] == arcshot::terrain::no_data);
  CHECK(parsed("[[NaN,2],[4,5]]").map.heights.at(0) == arcshot::terrain::no_data);
  CHECK(says(parsed("[[\"1\",\"2\"]]"), "where a height should be"));
  CHECK(says(parsed("[[1,2],\n[3]]"), "Line 2: Row 2 holds 1 heights"));
  CHECK(says(parsed("[[1,2],[3,x]]"), "where a height should be"));
  CHECK(says(parsed("[[1,2],[3,4]"), "ends before"));
  CHECK(says(parsed("[[1,2],[3,4]]]"), "follows the array"));
  CHECK(says(parsed("[1,2,3]"), "must hold a square"));
  CHECK(says(parsed("{\"heights\": [1,2,3,4]}"), "JSON object"));
  CHECK(says(arcshot::parse_terrain("[[1,2],[3,4]]"), "cell size"));
  CHECK(says(arcshot::parse_terrain("[[1,2],[3,4]]", {.cell_size = 1, .most_samples = 3}), "limit of 3"));
}
