// What the library's own files share. A host needs only footwork.h.

#ifdef __linux__
// Blocks the signal of the host's collector on this thread, or unblocks it, and returns whether it was blocked.
__attribute__((visibility("hidden"))) int block_collector(int block);
#else
static inline int block_collector(int block) { return block; }
#endif
