package dev.swapload.job;

/**
 * A file pattern whose placeholders are filled for each run.
 *
 * @param base literal text in front of the template: the job file's folder, or empty
 */
public record PathTemplate(String base, String template) {
  /** An absolute local path or a gs:// URI, which may still hold wildcards. */
  public String render(String table, RunParameters parameters) {
    return base + template;
  }
}
