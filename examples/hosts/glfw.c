/* A GLFW program that draws a cube by itself, with Pipit as its live-coded HUD.

     cc glfw.c $(pkg-config --cflags --libs pipit glfw3 gl) -o cube && ./cube hud.scm */
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <pipit.h>
#include <stdio.h>

/* The host's own picture ---------------------------------------------------------------------- */

static double angle = 0.6, speed = 0.5;

static const char *const vertex_source =
    "#version 330 core\n"
    "uniform float angle, aspect;\n"
    "out vec3 place;\n"
    "void main() {\n" /* The bits are the corners of a cube, as one strip of 14. */
    "  place = vec3(ivec3(0x287a, 0x02af, 0x31e3) >> gl_VertexID & 1) * 2 - 1;\n"
    "  place.xz *= mat2(cos(angle), sin(angle), -sin(angle), cos(angle));\n"
    "  place.yz *= mat2(0.9, -0.436, 0.436, 0.9);\n"
    "  gl_Position = vec4(place.xy * vec2(2.5 / aspect, 2.5), -2 * place.z, 6 - place.z);\n"
    "}\n";

static const char *const fragment_source =
    "#version 330 core\n"
    "in vec3 place;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "  vec3 normal = normalize(cross(dFdx(place), dFdy(place)));\n"
    "  color = vec4(vec3(1, 0.55, 0.2) * (0.6 + 0.4 * dot(normal, vec3(0.48, 0.8, 0.36))), 1);\n"
    "}\n";

static void add_shader(GLuint program, GLenum kind, const char *source) {
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, 1, &source, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

/* All this is set just once: the engine leaves it as it finds it. */
static GLuint prepare_cube(void) {
  const GLuint program = glCreateProgram();
  GLuint vertex_array = 0;
  add_shader(program, GL_VERTEX_SHADER, vertex_source);
  add_shader(program, GL_FRAGMENT_SHADER, fragment_source);
  glLinkProgram(program);
  glUseProgram(program);
  glGenVertexArrays(1, &vertex_array);
  glBindVertexArray(vertex_array);
  glEnable(GL_DEPTH_TEST);
  glClearColor(0, 0.2F, 0.4F, 1);
  return program;
}

static void draw_cube(GLuint program, int width, int height) {
  glViewport(0, 0, width, height);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glUniform1f(glGetUniformLocation(program, "angle"), (float)angle);
  glUniform1f(glGetUniformLocation(program, "aspect"), (float)width / (float)height);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 14);
}

/* What the HUD may do ------------------------------------------------------------------------- */

static void cube_angle(const pipit_invocation *call) { pipit_return(call, pipit_number(angle)); }

static void set_cube_speed(const pipit_invocation *call) { speed = call->arguments[0].as.number; }

/* Input, passed on by the names that Scheme uses ---------------------------------------------- */

static void send(GLFWwindow *window, const char *type, int count, const pipit_value *arguments) {
  pipit_send(glfwGetWindowUserPointer(window), type, count, arguments);
}

static void send_button(GLFWwindow *window, int action, const char *device, const char *name) {
  static const char *const types[] = {
      [GLFW_RELEASE] = "release", [GLFW_PRESS] = "press", [GLFW_REPEAT] = "repeat"};
  if (name)
    send(window, types[action], 2, (pipit_value[]){pipit_symbol(device), pipit_symbol(name)});
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
  static const char *const names[GLFW_KEY_LAST + 1] = {[GLFW_KEY_SPACE] = "space",
                                                       [GLFW_KEY_ENTER] = "return",
                                                       [GLFW_KEY_ESCAPE] = "escape",
                                                       [GLFW_KEY_TAB] = "tab",
                                                       [GLFW_KEY_BACKSPACE] = "backspace",
                                                       [GLFW_KEY_LEFT] = "left",
                                                       [GLFW_KEY_RIGHT] = "right",
                                                       [GLFW_KEY_UP] = "up",
                                                       [GLFW_KEY_DOWN] = "down",
                                                       [GLFW_KEY_LEFT_SHIFT] = "left-shift",
                                                       [GLFW_KEY_LEFT_CONTROL] = "left-control",
                                                       [GLFW_KEY_F9] = "f9",
                                                       [GLFW_KEY_F12] = "f12"};
  (void)modifiers;
  send_button(window, action, "key",
              key >= 0 && names[key] ? names[key] : glfwGetKeyName(key, scancode));
}

static void on_character(GLFWwindow *window, unsigned code) {
  const char text[] = {(char)code, '\0'};
  if (code < 128) send(window, "text", 1, (pipit_value[]){pipit_string(text)});
}

static void on_click(GLFWwindow *window, int button, int action, int modifiers) {
  static const char *const names[GLFW_MOUSE_BUTTON_LAST + 1] = {"left", "right", "middle"};
  (void)modifiers;
  send_button(window, action, "mouse", names[button]);
}

static void on_motion(GLFWwindow *window, double x, double y) {
  send(window, "mouse-moved", 2, (pipit_value[]){pipit_number(x), pipit_number(y)});
}

static void on_focus(GLFWwindow *window, int focused) {
  send(window, focused ? "focus-gained" : "focus-lost", 0, NULL);
}

/* The loop ------------------------------------------------------------------------------------ */

static GLFWwindow *open_window(void) {
  if (!glfwInit()) return NULL;
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  GLFWwindow *const window = glfwCreateWindow(640, 360, "Cube", NULL, NULL);
  if (!window) return NULL;
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  glfwSetKeyCallback(window, on_key);
  glfwSetCharCallback(window, on_character);
  glfwSetMouseButtonCallback(window, on_click);
  glfwSetCursorPosCallback(window, on_motion);
  glfwSetWindowFocusCallback(window, on_focus);
  return window;
}

/* The HUD's errors are logged and shown over the picture, and none of them is a reason to stop. */
static void run(GLFWwindow *window, pipit_engine *engine) {
  const GLuint program = prepare_cube();
  double last = glfwGetTime();
  while (!glfwWindowShouldClose(window) && !pipit_has_quit(engine, NULL)) {
    const double now = glfwGetTime(), seconds = now - last;
    int width = 0, height = 0, units = 0;
    last = now;
    glfwPollEvents();
    glfwGetFramebufferSize(window, &width, &height);
    glfwGetWindowSize(window, &units, NULL);
    pipit_set_target(engine, 0, width, height, units ? (double)width / units : 1);
    angle += speed * seconds;
    pipit_update(engine, seconds);
    draw_cube(program, width, height);
    pipit_render(engine);
    glfwSwapBuffers(window);
  }
}

int main(int argc, char **argv) {
  const pipit_config config = {.size = sizeof config,
                               .graphics = PIPIT_GRAPHICS_HOST,
                               .gl_loader = glfwGetProcAddress,
                               .reload = true,
                               .tools = true,
                               .repl = true};
  GLFWwindow *const window = open_window();
  pipit_engine *engine = NULL;
  if (!window || pipit_create(&config, &engine) != PIPIT_OK) {
    fprintf(stderr, "%s\n", window ? pipit_last_error() : "cannot open a window");
    return 1;
  }
  glfwSetWindowUserPointer(window, engine);
  pipit_define(engine, "cube-angle", "", "Return how far the cube has turned.", cube_angle, NULL);
  pipit_define(engine, "set-cube-speed!", "number", "Turn the cube by so many radians a second.",
               set_cube_speed, NULL);
  if (pipit_load(engine, argc > 1 ? argv[1] : "hud.scm") == PIPIT_ERROR_ARGUMENT)
    fprintf(stderr, "%s\n", pipit_last_error());
  else
    run(window, engine);
  pipit_destroy(engine); /* While the context is still there. */
  glfwTerminate();
  return 0;
}
