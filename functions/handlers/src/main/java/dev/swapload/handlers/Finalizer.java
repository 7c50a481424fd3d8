package dev.swapload.handlers;

import com.google.cloud.functions.HttpFunction;
import com.google.cloud.functions.HttpRequest;
import com.google.cloud.functions.HttpResponse;
import dev.swapload.job.Job;
import java.io.IOException;

/** Reconciles, seals, indexes, verifies, publishes and tidies, as far as the run is ready for. */
public final class Finalizer implements HttpFunction {
  private final Deployment deployment = new Deployment(System.getenv());

  @Override
  public void service(HttpRequest request, HttpResponse response) throws IOException {
    WorkflowCall.answer(
        request,
        response,
        deployment.log(),
        body -> {
          Job job = deployment.jobs().recent(WorkflowCall.text(body, "job"));
          return deployment.runner(job).advance(WorkflowCall.text(body, "run"));
        });
  }
}
