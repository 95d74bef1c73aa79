#include "platform/letterbox.h"

pipit_pixel_rect pipit_letterbox_area(const pipit_letterbox *box) {
  double scale = fmin((double)box->pixels.width / box->game.width,
                      (double)box->pixels.height / box->game.height);
  if (box->whole && scale >= 1) scale = floor(scale);
  const int32_t width = (int32_t)fmax(round(box->game.width * scale), 1);
  const int32_t height = (int32_t)fmax(round(box->game.height * scale), 1);
  return (pipit_pixel_rect){(box->pixels.width - width) / 2, (box->pixels.height - height) / 2,
                            width, height};
}

pipit_point pipit_letterbox_to_game(const pipit_letterbox *box, float x, float y) {
  const pipit_pixel_rect area = pipit_letterbox_area(box);
  const double pixel_x = (double)x * box->pixels.width / fmax(box->window.width, 1);
  const double pixel_y = (double)y * box->pixels.height / fmax(box->window.height, 1);
  return (pipit_point){(float)((pixel_x - area.x) * box->game.width / area.width),
                       (float)((pixel_y - area.y) * box->game.height / area.height)};
}

static int32_t to_window(double pixel, int32_t pixels, int32_t units) {
  return (int32_t)fmin(fmax(round(pixel * units / fmax(pixels, 1)), 0), units);
}

pipit_pixel_rect pipit_letterbox_from_game(const pipit_letterbox *box, pipit_rect area) {
  const pipit_pixel_rect shown = pipit_letterbox_area(box);
  const double scale = (double)shown.width / box->game.width;
  const double left = shown.x + area.x * scale, top = shown.y + area.y * scale;
  const int32_t x = to_window(left, box->pixels.width, box->window.width);
  const int32_t y = to_window(top, box->pixels.height, box->window.height);
  return (pipit_pixel_rect){
      x, y, to_window(left + area.width * scale, box->pixels.width, box->window.width) - x,
      to_window(top + area.height * scale, box->pixels.height, box->window.height) - y};
}
