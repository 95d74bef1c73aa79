/* floor.c: the movers or the drifters in plain C, with one instanced draw call and no engine: the
   least that a frame can cost.  It runs in scenes/, and takes SCENE, COUNT, FRAMES and SCREENSHOT
   from the environment, as the other peers do. */

#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  float x, y, vx, vy;
} mover;

static const char vertex_source[] =
    "#version 330\n"
    "layout(location = 0) in vec2 at; out vec2 uv;"
    "void main() { uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);"
    "  gl_Position = vec4((at + uv * 8.) / vec2(320, -180) + vec2(-1, 1), 0, 1); }";
static const char fragment_source[] = "#version 330\n"
                                      "in vec2 uv; uniform sampler2D image; out vec4 color;"
                                      "void main() { color = texture(image, uv); }";

enum { WIDTH = 640, HEIGHT = 360 };

static _Noreturn void fail(const char *what, const char *why) {
  fprintf(stderr, "floor: %s: %s\n", what, why);
  exit(1);
}

static const char *setting(const char *name) {
  const char *const value = getenv(name);
  if (!value) fail(name, "not set");
  return value;
}

static void attach(GLuint program, GLenum kind, const char *source) {
  GLuint shader = glCreateShader(kind);
  glShaderSource(shader, 1, &source, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

static void prepare_drawing(void) {
  GLuint program = glCreateProgram(), vertices, buffer;
  attach(program, GL_VERTEX_SHADER, vertex_source);
  attach(program, GL_FRAGMENT_SHADER, fragment_source);
  glLinkProgram(program);
  glUseProgram(program);

  int width, height;
  stbi_uc *const pixels = stbi_load("dot.png", &width, &height, NULL, 4);
  if (!pixels) fail("dot.png", stbi_failure_reason());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  stbi_image_free(pixels);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);

  glGenVertexArrays(1, &vertices);
  glBindVertexArray(vertices);
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glEnableVertexAttribArray(0);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(mover), NULL);
  glVertexAttribDivisor(0, 1);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

static void save_screenshot(const char *file) {
  static Uint8 pixels[WIDTH * HEIGHT * 3];
  glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, pixels);
  stbi_flip_vertically_on_write(1);
  if (!stbi_write_png(file, WIDTH, HEIGHT, 3, pixels, 0)) fail(file, "cannot write");
}

static int ascending(const void *a, const void *b) {
  double x = *(const double *)a, y = *(const double *)b;
  return (x > y) - (x < y);
}

int main(void) {
  const int count = atoi(setting("COUNT")), frames = atoi(setting("FRAMES"));
  const bool bouncing = strcmp(setting("SCENE"), "movers") == 0;
  const char *const screenshot = getenv("SCREENSHOT");
  if (count < 1 || frames < 1) fail("COUNT and FRAMES", "must be positive");

  SDL_Init(SDL_INIT_VIDEO);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_Window *window = SDL_CreateWindow("floor", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
  if (!window || !SDL_GL_CreateContext(window)) fail("no window", SDL_GetError());
  SDL_GL_SetSwapInterval(0);
  prepare_drawing();

  mover *movers = malloc(count * sizeof *movers);
  double *spans = malloc(frames * sizeof *spans);
  if (!movers || !spans) fail("COUNT and FRAMES", "too large");
  for (int i = 0; i < count; i++)
    movers[i] = (mover){(float)(i * 37 % 632), (float)(i * 91 % 352), (float)(i % 200) - 100.5f,
                        (float)(i % 140) - 70.5f};

  for (int frame = 0; frame < frames; frame++) {
    Uint64 start = SDL_GetPerformanceCounter();
    SDL_PumpEvents();
    for (mover *m = movers; m < movers + count; m++) {
      m->x += m->vx / 60;
      m->y += m->vy / 60;
      if (!bouncing) continue;
      if (m->x < 0 || m->x > 632) m->vx = -m->vx;
      if (m->y < 0 || m->y > 352) m->vy = -m->vy;
    }
    glClear(GL_COLOR_BUFFER_BIT);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *movers), movers, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    if (screenshot && frame == frames - 1) save_screenshot(screenshot);
    SDL_GL_SwapWindow(window);
    spans[frame] =
        (double)(SDL_GetPerformanceCounter() - start) * 1e3 / (double)SDL_GetPerformanceFrequency();
  }
  qsort(spans, frames, sizeof *spans, ascending);
  printf("median_ms=%.3f\n", spans[(frames - 1) / 2]);
  free(spans);
  free(movers);
  return 0;
}
