#include "bind/code_image.h"

#ifdef __ELF__
#include <link.h>
#endif

SCM pipit_code_image_lister(void) {
  return scm_c_public_ref("system vm loader", "all-mapped-elf-images");
}

/* Guile has loaded BYTES, so they are sound. */
uintptr_t pipit_code_image_entry(const char *bytes, pipit_code_image_tag tag) {
#ifdef __ELF__
  const ElfW(Ehdr) *const header = (const void *)bytes;
  const ElfW(Phdr) *const segments = (const void *)(bytes + header->e_phoff);
  for (size_t i = 0; i < header->e_phnum; i++) {
    if (segments[i].p_type != PT_DYNAMIC) continue;
    for (const ElfW(Dyn) *it = (const void *)(bytes + segments[i].p_vaddr); it->d_tag; it++)
      if (it->d_tag == tag) return it->d_un.d_val;
  }
#endif
  (void)bytes, (void)tag;
  return 0;
}
