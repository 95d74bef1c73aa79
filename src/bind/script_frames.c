/* A frame also has unboxed numbers and dead slots, which may look like anything.  The compiler
   tells them apart in a map for each call, in the section .guile.frame-maps of its image. */
#include "bind/script_frames.h"

#include "base/array.h"
#include "bind/code_image.h"

#include <libguile/continuations.h>
#include <libguile/frames.h>
#include <libguile/programs.h>

#define SLOT_HOLDS_VALUE 2

typedef struct {
  uintptr_t start, size;
  const uint32_t *maps; /* The offsets of the text and of the first map, then a call_site each. */
} code_image;

typedef struct {
  uint32_t return_offset, map_offset;
} call_site;

static PIPIT_ARRAY(code_image) images;     /* By address.  Guile unloads none. */
static PIPIT_ARRAY(const void *) builtins; /* Code that is known to be in none. */
static code_image interpreter;
static SCM list_images;

static const code_image *known_image_at(const void *code) {
  uint32_t low = 0, high = images.count;
  while (low < high) {
    const uint32_t middle = (low + high) / 2;
    const code_image *const image = &images.items[middle];
    if ((uintptr_t)code - image->start < image->size) return image;
    if ((uintptr_t)code < image->start)
      high = middle;
    else
      low = middle + 1;
  }
  return NULL;
}

static void add_image(const char *bytes, size_t size) {
  const uintptr_t maps = pipit_code_image_entry(bytes, PIPIT_IMAGE_FRAME_MAPS);
  const code_image image = {(uintptr_t)bytes, size, maps ? (const void *)(bytes + maps) : NULL};
  PIPIT_PUSH(images, image);
  uint32_t at = images.count - 1;
  for (; at > 0 && images.items[at - 1].start > image.start; at--)
    images.items[at] = images.items[at - 1];
  images.items[at] = image;
}

static void *add_new_images(void *unused) {
  for (SCM rest = scm_call_0(list_images); scm_is_pair(rest); rest = SCM_CDR(rest)) {
    const char *const bytes = (const char *)SCM_BYTEVECTOR_CONTENTS(SCM_CAR(rest));
    if (!known_image_at(bytes)) add_image(bytes, SCM_BYTEVECTOR_LENGTH(SCM_CAR(rest)));
  }
  return unused;
}

static const code_image *image_at(const void *code) {
  if (known_image_at(code)) return known_image_at(code);
  for (uint32_t i = 0; i < builtins.count; i++)
    if (builtins.items[i] == code) return NULL;
  scm_c_call_with_blocked_asyncs(add_new_images, NULL);
  if (!known_image_at(code)) PIPIT_PUSH(builtins, code);
  return known_image_at(code);
}

void pipit_prepare_script_frames(void) {
  list_images = pipit_code_image_lister();
  const code_image *const image =
      image_at(SCM_PROGRAM_CODE(scm_c_public_ref("guile", "primitive-eval")));
  if (image) interpreter = *image;
}

bool pipit_is_interpreted(SCM program) {
  return (uintptr_t)SCM_PROGRAM_CODE(program) - interpreter.start < interpreter.size;
}

/* Two bits for each slot of the frame that waits at RETURN_ADDRESS; or null. */
static const uint8_t *slot_map(const uint32_t *return_address) {
  const code_image *const image = image_at(return_address);
  if (!image || !image->maps) return NULL;
  const uintptr_t offset = (uintptr_t)return_address - image->start - image->maps[0];
  const call_site *const sites = (const void *)(image->maps + 2);
  size_t low = 0, high = image->maps[1] / sizeof *sites - 1;
  while (low < high) {
    const size_t middle = (low + high) / 2;
    if (sites[middle].return_offset == offset)
      return (const uint8_t *)image->maps + sites[middle].map_offset;
    if (offset < sites[middle].return_offset)
      high = middle;
    else
      low = middle + 1;
  }
  return NULL;
}

void pipit_visit_continuation(SCM continuation, pipit_value_visitor *visit, void *context) {
  const struct scm_vm_cont *const saved =
      SCM_VM_CONT_DATA(SCM_PROGRAM_FREE_VARIABLE_REF(continuation, 0));
  const union scm_vm_stack_element *const top = saved->stack_bottom + saved->stack_size;
  /* The newest frame is that of the abort, and the oldest has its slots but not its header. */
  for (const union scm_vm_stack_element *callee = top - saved->fp_offset; callee < top;) {
    const union scm_vm_stack_element *const frame = SCM_FRAME_DYNAMIC_LINK(callee);
    const uint8_t *const map = slot_map(SCM_FRAME_VIRTUAL_RETURN_ADDRESS(callee));
    const ptrdiff_t slots = map && frame <= top ? frame - SCM_FRAME_PREVIOUS_SP(callee) : 0;
    for (ptrdiff_t i = 0; i < slots; i++)
      if ((map[i / 4] >> (i % 4 * 2) & 3) == SLOT_HOLDS_VALUE)
        visit(context, SCM_FRAME_LOCAL(frame, i));
    callee = frame;
  }
}
