package dev.swapload.target.database.ledger;

import dev.swapload.job.Job;
import dev.swapload.target.database.plan.Plan;
import dev.swapload.target.database.plan.TablePlan;

/**
 * The part of a run that never changes.
 *
 * @param request a digest of what was asked for, by which {@code --resume} finds its own run
 */
public record Run(String id, String job, String request, Plan plan) {
  public Run withPlan(Plan newPlan) {
    return new Run(id, job, request, newPlan);
  }

  public TablePlan table(int number) {
    return plan.table(number);
  }

  /**
   * Returns this advice to resume, or "" for a run of {@code swapload load}, which cannot be
   * resumed.
   */
  public String ifResumable(String sentence) {
    return job.startsWith(Job.LOAD_PREFIX) ? "" : sentence;
  }
}
