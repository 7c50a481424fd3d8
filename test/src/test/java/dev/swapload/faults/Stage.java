package dev.swapload.faults;

/** The stages of docs/design.md, with the swap set apart from the rest of the publish. */
enum Stage {
  BEGIN,
  PREPARE,
  EXPORT,
  LOAD,
  RECONCILE,
  INDEX,
  VERIFY,
  PUBLISH,
  SWAP,
  TIDY
}
