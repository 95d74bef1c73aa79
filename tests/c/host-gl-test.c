/* Drawing in a host's own OpenGL context, which here comes from SDL. */
#include "host.h"

#include <SDL.h>
#include <glad/gl.h>

enum { WIDTH = 48, HEIGHT = 16, BYTES = WIDTH * HEIGHT * 4, UNITS = 14 };

static SDL_Window *window;
static SDL_GLContext context;
static GLuint target;
static void (*clip_control)(GLenum, GLenum);

static pipit_gl_function find(const char *name) {
  return (pipit_gl_function)SDL_GL_GetProcAddress(name);
}

static GLuint make_framebuffer(GLsizei samples) {
  GLuint framebuffer = 0, buffers[2];
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glGenRenderbuffers(2, buffers);
  for (int i = 0; i < 2; i++) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples,
                                     i ? GL_DEPTH24_STENCIL8 : GL_SRGB8_ALPHA8, WIDTH, HEIGHT);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER,
                              i ? GL_DEPTH_STENCIL_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                              GL_RENDERBUFFER, buffers[i]);
  }
  glClearColor(0, 0, 1, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  return framebuffer;
}

/* Starts an engine in a new context, with a blue TARGET. */
static void start_in_context(GLsizei samples) {
  pipit_destroy(engine);
  SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  if (!window && SDL_Init(SDL_INIT_VIDEO) == 0) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    window = SDL_CreateWindow("host", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
  }
  if (context) SDL_GL_DeleteContext(context);
  assert_non_null(context = SDL_GL_CreateContext(window));
  clip_control = gladLoadGL(find) >= GLAD_MAKE_VERSION(4, 5)
                     ? (void (*)(GLenum, GLenum))find("glClipControl")
                     : NULL;
  target = make_framebuffer(samples);
  start_with((pipit_config){.graphics = PIPIT_GRAPHICS_HOST, .gl_loader = find});
  assert_ok(pipit_set_target(engine, target, WIDTH, HEIGHT, 1));
}

static void read_target(uint8_t pixels[BYTES]) {
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  glPixelStorei(GL_PACK_ROW_LENGTH, 0);
  glPixelStorei(GL_PACK_SKIP_PIXELS, 0);
  glPixelStorei(GL_PACK_SKIP_ROWS, 0);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target);
  glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

/* 0xRRGGBBAA at X and Y, from the top left. */
static uint32_t pixel(int x, int y) {
  uint8_t pixels[BYTES];
  read_target(pixels);
  const uint8_t *const at = &pixels[(size_t)((HEIGHT - 1 - y) * WIDTH + x) * 4];
  return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

static const char squares[] =
    "(define-game #:size '(8 4) #:background 'transparent)"
    "(define-method (draw (scene <scene>))"
    "  (draw-rect 0 0 1 1 \"#ff0000\") (draw-rect 7 3 1 1 \"#ffffff80\"))";

TEST(the_game_is_fitted_and_blended_over_the_hosts_picture) {
  start_in_context(0);
  eval(squares);
  assert_ok(pipit_render(engine));
  assert_int_equal(pixel(8, 0), 0xff0000ff);
  assert_int_equal(pixel(11, 3), 0xff0000ff);
  assert_int_equal(pixel(12, 4), 0x0000ffff);
  assert_int_equal(pixel(39, 15), 0x8080ffff);
  assert_int_equal(pixel(7, 0), 0x0000ffff); /* There are no bars. */
  assert_null(SDL_GetWindowFromID(SDL_GetWindowID(window) + 1));
  assert_fails(pipit_run(engine), ARGUMENT, "own the loop");
  assert_fails(pipit_eval(engine, "(screenshot #:window? #t)", NULL), SCRIPT, "the host's");
}

TEST(a_target_may_have_many_samples) {
  start_in_context(4);
  eval(squares);
  assert_ok(pipit_render(engine));
  const GLuint sampled = target;
  target = make_framebuffer(0);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, sampled);
  glBlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  assert_int_equal(pixel(8, 0), 0xff0000ff);
  assert_int_equal(glGetError(), GL_NO_ERROR);
}

TEST(the_target_is_the_games_window) {
  start_in_context(0);
  eval(squares);
  eval("(define sizes '()) (add-listener! 'window-resized (lambda it (set! sizes (cons it "
       "sizes))))");
  tick(1);
  assert_ok(pipit_set_target(engine, target, 0, 0, 1));
  assert_ok(pipit_render(engine));
  assert_int_equal(pixel(8, 0), 0x0000ffff);
  assert_ok(pipit_set_target(engine, target, WIDTH, HEIGHT, 2));
  assert_ok(
      pipit_send(engine, "mouse-moved", 2, (pipit_value[]){pipit_number(6), pipit_number(6)}));
  tick(1);
  assert_gives("(set! (window-size) '(5 5)) (list sizes (window-size) (window-pixel-size))",
               "(((24 8)) (24 8) (48 16))");
  assert_gives("(equal? (mouse-position) (vec2 1.0 3.0))", "#t");
  assert_fails(pipit_set_target(engine, 0, -1, 1, 1), ARGUMENT, "sides");
  assert_fails(pipit_set_target(engine, 0, 1, 1, 0), ARGUMENT, "scale");
}

TEST(a_context_that_is_not_current_is_an_error) {
  start_in_context(0);
  eval(squares);
  SDL_GL_MakeCurrent(window, NULL);
  assert_fails(pipit_update(engine, 0), PLATFORM, "no context");
  SDL_GL_MakeCurrent(window, context);
  tick(1);
  SDL_GL_MakeCurrent(window, NULL);
  assert_fails(pipit_render(engine), PLATFORM, "not current");
  SDL_GL_MakeCurrent(window, context);
  assert_ok(pipit_render(engine));
  assert_int_equal(pixel(8, 0), 0xff0000ff);
  SDL_GL_MakeCurrent(window, NULL);
  assert_ok(pipit_destroy(engine));
}

static const GLenum switches[] = {GL_BLEND,
                                  GL_CULL_FACE,
                                  GL_DEPTH_TEST,
                                  GL_STENCIL_TEST,
                                  GL_SCISSOR_TEST,
                                  GL_FRAMEBUFFER_SRGB,
                                  GL_RASTERIZER_DISCARD,
                                  GL_COLOR_LOGIC_OP,
                                  GL_POLYGON_SMOOTH,
                                  GL_PRIMITIVE_RESTART,
                                  GL_SAMPLE_COVERAGE,
                                  GL_SAMPLE_MASK,
                                  GL_SAMPLE_ALPHA_TO_COVERAGE,
                                  GL_CLIP_DISTANCE0,
                                  GL_CLIP_DISTANCE5,
                                  GL_DEPTH_CLAMP,
                                  GL_POLYGON_OFFSET_FILL,
                                  GL_DITHER};

static const GLenum stores[] = {GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_PIXELS,   GL_PACK_SKIP_ROWS,
                                GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,
                                GL_PACK_ALIGNMENT,    GL_UNPACK_ALIGNMENT};

static GLuint make_program(void) {
  const char *const source = "#version 330 core\nvoid main() { gl_Position = vec4(0); }";
  const GLuint program = glCreateProgram(), shader = glCreateShader(GL_VERTEX_SHADER);
  glShaderSource(shader, 1, &source, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glLinkProgram(program);
  return program;
}

/* Sets all that could get in the way. */
static void make_a_mess(void) {
  GLuint names[UNITS];
  glUseProgram(make_program());
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, make_framebuffer(0));
  glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
  glGenVertexArrays(1, names);
  glBindVertexArray(names[0]);
  glGenBuffers(4, names);
  glBindBuffer(GL_ARRAY_BUFFER, names[0]);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, names[1]);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, names[2]);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, names[3]);
  for (GLuint unit = 0; unit < UNITS; unit++) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glGenTextures(1, names);
    glBindTexture(GL_TEXTURE_2D, names[0]);
    glGenSamplers(1, names); /* It wants mipmaps, which no texture of the engine has. */
    glBindSampler(unit, names[0]);
  }
  for (size_t i = 0; i < sizeof switches / sizeof *switches; i++) glEnable(switches[i]);
  for (size_t i = 0; i < sizeof stores / sizeof *stores; i++) glPixelStorei(stores[i], 8);
  glDisablei(GL_BLEND, 1);
  glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
  glColorMaski(1, GL_TRUE, GL_FALSE, GL_FALSE, GL_TRUE);
  glBlendFuncSeparate(GL_DST_ALPHA, GL_SRC_COLOR, GL_ZERO, GL_DST_COLOR);
  glBlendEquationSeparate(GL_MAX, GL_FUNC_SUBTRACT);
  glCullFace(GL_FRONT_AND_BACK);
  glDepthFunc(GL_NEVER);
  glStencilFunc(GL_NEVER, 0, 0);
  glLogicOp(GL_INVERT);
  glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
  glViewport(1, 2, 3, 4);
  glScissor(4, 3, 2, 1);
  glClearColor(0.25F, 0.5F, 0.75F, 1);
  if (clip_control) clip_control(GL_UPPER_LEFT, 0x935F /* GL_ZERO_TO_ONE */);
}

typedef struct {
  GLfloat values[128][4];
} snapshot;

static snapshot take_snapshot(void) {
  static const GLenum names[] = {GL_CURRENT_PROGRAM,
                                 GL_VERTEX_ARRAY_BINDING,
                                 GL_ARRAY_BUFFER_BINDING,
                                 GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                 GL_PIXEL_PACK_BUFFER_BINDING,
                                 GL_PIXEL_UNPACK_BUFFER_BINDING,
                                 GL_READ_FRAMEBUFFER_BINDING,
                                 GL_DRAW_FRAMEBUFFER_BINDING,
                                 GL_RENDERBUFFER_BINDING,
                                 GL_ACTIVE_TEXTURE,
                                 GL_BLEND_SRC_RGB,
                                 GL_BLEND_DST_RGB,
                                 GL_BLEND_SRC_ALPHA,
                                 GL_BLEND_DST_ALPHA,
                                 GL_BLEND_EQUATION_RGB,
                                 GL_BLEND_EQUATION_ALPHA,
                                 GL_COLOR_WRITEMASK,
                                 GL_DEPTH_WRITEMASK,
                                 GL_DEPTH_FUNC,
                                 GL_CULL_FACE_MODE,
                                 GL_POLYGON_MODE,
                                 GL_VIEWPORT,
                                 GL_SCISSOR_BOX,
                                 GL_COLOR_CLEAR_VALUE};
  snapshot now = {0};
  size_t used = 0;
  GLint active = 0;
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    glGetFloatv(names[i], now.values[used++]);
  for (size_t i = 0; i < sizeof switches / sizeof *switches; i++)
    glGetFloatv(switches[i], now.values[used++]);
  for (size_t i = 0; i < sizeof stores / sizeof *stores; i++)
    glGetFloatv(stores[i], now.values[used++]);
  if (clip_control) glGetFloatv(0x935C /* GL_CLIP_ORIGIN */, now.values[used++]);
  now.values[used++][0] = glIsEnabledi(GL_BLEND, 1);
  glGetBooleani_v(GL_COLOR_WRITEMASK, 1, (GLboolean *)now.values[used++]);
  glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
  for (GLuint unit = 0; unit < UNITS; unit++) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glGetFloatv(GL_TEXTURE_BINDING_2D, now.values[used++]);
    glGetFloatv(GL_SAMPLER_BINDING, now.values[used++]);
  }
  glActiveTexture((GLenum)active);
  now.values[used][0] = (GLfloat)glGetError();
  return now;
}

static snapshot expected;
static int peeks, changes;

static void peek(const pipit_invocation *call) {
  (void)call;
  const snapshot now = take_snapshot();
  peeks++;
  changes += memcmp((const char *)&now, (const char *)&expected, sizeof now) != 0;
}

/* It uploads, draws on a canvas and reads it back in each update, and looks at the host's state. */
static const char busy_game[] =
    "(use-modules (pipit) (host) (rnrs bytevectors))"
    "(define-game #:size '(48 16) #:background 'transparent)"
    "(define-asset mask \"mask.glsl\") (define canvas (make-canvas 7 7)) (define copy #f)"
    "(define art (make-asset #:loader (lambda () (make-image 3 3 (u8-list->bytevector"
    "  (map (lambda (i) (if (= 3 (modulo i 4)) 255 (* i 7))) (iota 36)))))))"
    "(define-method (update (scene <scene>) dt)"
    "  (clear-canvas! canvas \"#804020\")"
    "  (with-canvas canvas (draw-image art 1 1) (peek) (draw-rect 5 5 2 2 \"#00ff00\"))"
    "  (let ((image (make-image 7 7 (image-pixels canvas))))"
    "    (set! copy (make-asset #:loader (const image)))))"
    "(define-method (draw (scene <scene>))"
    "  (draw-image canvas 0 0) (peek) (draw-image copy 8 0) (draw-text \"Hi\" 16 0 #:size 12)"
    "  (draw-circle 34 8 4 #:fill \"#ffff0080\") (set! (uniform mask 'other) art)"
    "  (with-pen (#:shader mask) (draw-rect 40 0 8 8 'white)))";

/* The first three columns are in shadow, and the canvas has a normal map. */
static const char lights[] =
    "(use-modules (pipit light))"
    "(set! (normal-map canvas) (make-asset #:loader (lambda ()"
    "  (make-image 7 7 (u8-list->bytevector (apply append (make-list 49 '(255 128 128 255))))))))"
    "(attach! (current-scene) (make <occluder> #:silhouette '(line (3 -9) (3 99)))"
    "  (make <point-light> #:x 1e4 #:reach 1e5 #:falloff 0))";

static void play_busy_game(bool messy, bool lit, uint8_t pixels[BYTES]) {
  start_in_context(0);
  if (messy) make_a_mess();
  expected = take_snapshot();
  peeks = changes = 0;
  assert_ok(pipit_define(engine, "peek", "", NULL, peek, NULL));
  save("mask.glsl", "uniform sampler2D other;\n"
                    "vec4 effect(vec4 color, vec2 uv) { return texture(other, vec2(0.5)); }");
  assert_ok(pipit_load(engine, save("main.scm", busy_game)));
  tick(1);
  if (lit) eval(lights);
  peek(NULL);
  assert_ok(pipit_render(engine));
  peek(NULL);
  eval("(screenshot)");
  peek(NULL);
  assert_ok(pipit_destroy(engine));
  peek(NULL);
  assert_int_equal(peeks, 6);
  assert_int_equal(changes, 0);
  assert_string_equal(logged, "");
  read_target(pixels);
}

TEST(any_state_gives_the_same_picture_and_is_put_back) {
  uint8_t clean[BYTES], messy[BYTES];
  play_busy_game(false, false, clean);
  assert_int_equal(pixel(0, 0), 0x804020ff);
  assert_int_equal(pixel(14, 6), 0x00ff00ff);
  assert_int_equal(pixel(44, 4), 0x70777eff);
  play_busy_game(true, false, messy);
  assert_memory_equal(clean, messy, BYTES);
  play_busy_game(false, true, clean);
  assert_int_equal(pixel(0, 0), 0x000000ff);
  assert_int_equal(pixel(3, 0), 0x804020ff);
  play_busy_game(true, true, messy);
  assert_memory_equal(clean, messy, BYTES);
}

static int count_objects(void) {
  int count = 0;
  for (GLuint name = 1; name < 200; name++)
    count += glIsTexture(name) + glIsBuffer(name) + glIsFramebuffer(name) + glIsProgram(name) +
             glIsShader(name) + glIsVertexArray(name);
  return count;
}

TEST(the_engine_leaves_nothing_in_the_context) {
  uint8_t pixels[BYTES];
  play_busy_game(false, true, pixels);
  assert_int_equal(count_objects(), 1); /* The target. */
}

RUN_TESTS(H(the_game_is_fitted_and_blended_over_the_hosts_picture),
          H(a_target_may_have_many_samples), H(the_target_is_the_games_window),
          H(a_context_that_is_not_current_is_an_error),
          H(any_state_gives_the_same_picture_and_is_put_back),
          H(the_engine_leaves_nothing_in_the_context))
