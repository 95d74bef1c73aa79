#include "check.h"
#include "gfx/image.h"

#include <stb_image_write.h>

enum { WIDTH = 33, HEIGHT = 16 };
typedef enum { PNG, BMP, TGA, RAW_TGA, JPEG, GIF, FORMATS } format;

static struct {
  uint8_t bytes[8192];
  size_t length;
} file;

static void append(void *unused, void *bytes, int length) {
  (void)unused;
  memcpy(file.bytes + file.length, bytes, (size_t)length);
  file.length += (size_t)length;
}

/* Red at the top left, green at the top right, blue at the bottom. */
static int channel_at(int x, int y) { return y >= HEIGHT / 2 ? 2 : x > WIDTH / 2; }

static void encode(format kind) {
  /* One red pixel. */
  static uint8_t gif[] = "GIF89a\1\0\1\0\x80\0\0\xFF\0\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2\x44\1";
  uint8_t rgb[HEIGHT][WIDTH][3] = {0};
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++) rgb[y][x][channel_at(x, y)] = 255;
  file.length = 0;
  stbi_write_tga_with_rle = kind == TGA;
  switch (kind) {
  case PNG: stbi_write_png_to_func(append, NULL, WIDTH, HEIGHT, 3, rgb, 0); break;
  case BMP: stbi_write_bmp_to_func(append, NULL, WIDTH, HEIGHT, 3, rgb); break;
  case JPEG: stbi_write_jpg_to_func(append, NULL, WIDTH, HEIGHT, 3, rgb, 100); break;
  case GIF: append(NULL, gif, sizeof gif); break;
  default: stbi_write_tga_to_func(append, NULL, WIDTH, HEIGHT, 3, rgb);
  }
}

/* From a copy of the exact length, so that a sanitizer sees any read past it. */
static pipit_status decode(size_t length, pipit_image *image) {
  uint8_t *const copy = memcpy(malloc(length ? length : 1), file.bytes, length);
  const pipit_status status = pipit_image_decode(copy, length, image);
  free(copy);
  return status;
}

static char color_at(const pipit_image *image, int x, int y) {
  const uint8_t *const pixel = image->pixels + ((size_t)y * image->size.width + x) * 4;
  return "rgb"[pixel[0] > 200 ? 0 : pixel[1] > 200 ? 1 : 2];
}

TEST(rows_of_odd_width_are_not_skewed) {
  for (format kind = PNG; kind <= JPEG; kind++) {
    encode(kind);
    pipit_image image;
    assert_int_equal(decode(file.length, &image), PIPIT_OK);
    for (int y = 0; y < HEIGHT; y++)
      for (int x = 0; x < WIDTH; x++)
        assert_int_equal(color_at(&image, x, y), "rgb"[channel_at(x, y)]);
    free(image.pixels);
  }
}

TEST(a_file_cut_short_anywhere_is_refused) {
  for (format kind = PNG; kind < FORMATS; kind++) {
    encode(kind);
    pipit_image image;
    assert_int_equal(decode(file.length, &image), PIPIT_OK);
    free(image.pixels);
    const size_t padding = kind == BMP;
    for (size_t length = 0; length < file.length - padding; length++) {
      assert_int_equal(decode(length, &image), PIPIT_ERROR_FORMAT);
      if (length >= 18) assert_contains(pipit_last_error(), "cut short");
    }
  }
}

TEST(each_exif_orientation_comes_out_upright) {
  /* The colours at the top left, top right, bottom left and bottom right. */
  const char *const corners[] = {"rgbb", "grbb", "bbgr", "bbrg", "rbgb", "brbg", "bgbr", "gbrb"};
  uint8_t big[] = "\xFF\xE1\0\x1E"
                  "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0?\0";
  uint8_t little[] = "\xFF\xE1\0\x1E"
                     "Exif\0\0II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0?\0\0";
  for (int i = 0; i < 16; i++) {
    const int orientation = i / 2 + 1;
    big[29] = little[28] = (uint8_t)orientation;
    encode(JPEG);
    memmove(file.bytes + 2 + sizeof big, file.bytes + 2, file.length - 2);
    memcpy(file.bytes + 2, i % 2 ? big : little, sizeof big);
    pipit_image image;
    assert_int_equal(decode(file.length + sizeof big, &image), PIPIT_OK);
    assert_int_equal(image.size.width, orientation > 4 ? HEIGHT : WIDTH);
    const int right = image.size.width - 1, bottom = image.size.height - 1;
    const char found[] = {color_at(&image, 0, 0), color_at(&image, right, 0),
                          color_at(&image, 0, bottom), color_at(&image, right, bottom), '\0'};
    assert_string_equal(found, corners[orientation - 1]);
    free(image.pixels);
  }
}

TEST(refusals_name_their_cause) {
  pipit_image image;
  encode(PNG);
  file.bytes[17] = 1;
  assert_int_equal(decode(file.length, &image), PIPIT_ERROR_FORMAT);
  assert_string_equal(pipit_last_error(), "the PNG is 65569x16; the limit is 16384 pixels a side");
  encode(BMP);
  file.bytes[30] = 1;
  decode(file.length, &image);
  assert_contains(pipit_last_error(), "RLE");
  pipit_image_decode((const uint8_t *)"RIFF....WEBPVP8 ", 16, &image);
  assert_contains(pipit_last_error(), "WebP");
  pipit_image_decode((const uint8_t *)"<html>no such picture</html>", 28, &image);
  assert_contains(pipit_last_error(), "not a PNG");
}

static uint8_t *find_marker(const char *marker) {
  return memmem(file.bytes, file.length, marker, 2);
}

TEST(a_jpeg_without_a_huffman_table_is_refused) {
  pipit_image image;
  encode(JPEG);
  find_marker("\xFF\xC4")[1] = 0xFE; /* All become a comment, as if this were a webcam's frame. */
  assert_int_equal(decode(file.length, &image), PIPIT_ERROR_FORMAT);
  assert_contains(pipit_last_error(), "a Huffman table is missing");
  for (int shift = 0; shift <= 4; shift += 4) {
    encode(JPEG);
    find_marker("\xFF\xDA")[6] = (uint8_t)(2 << shift);
    assert_int_equal(decode(file.length, &image), PIPIT_ERROR_FORMAT);
    assert_contains(pipit_last_error(), "a Huffman table is missing");
  }
}

TEST(damaged_files_load_or_are_refused) {
  for (int round = 0; round < 6000; round++) {
    encode(round % FORMATS);
    for (uint32_t hits = 1 + pick(3); hits > 0; hits--)
      file.bytes[pick(pick(2) ? 32 : (uint32_t)file.length)] ^= (uint8_t)(1U << pick(8));
    pipit_image image = {0};
    const pipit_status status = decode(file.length, &image);
    assert_true(status == PIPIT_OK ? image.size.width > 0 : status == PIPIT_ERROR_FORMAT);
    free(image.pixels);
  }
}

RUN_TESTS(T(rows_of_odd_width_are_not_skewed), T(a_file_cut_short_anywhere_is_refused),
          T(each_exif_orientation_comes_out_upright), T(refusals_name_their_cause),
          T(a_jpeg_without_a_huffman_table_is_refused), T(damaged_files_load_or_are_refused))
