package gastrace.cli.follow;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Turns Ctrl-C into a request to stop, and lets the run choose the exit code all the same. */
public final class StopSignal implements AutoCloseable {
  /** A reader that takes no more output must not keep the process alive. */
  private static final int PATIENCE_SECONDS = 20;

  private static final int NO_VERDICT = 2;

  private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();
  private final Thread hook = new Thread(this::awaitExit, "gastrace-stop");
  private volatile boolean raised;

  public StopSignal() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  private void awaitExit() {
    raised = true;
    int code = NO_VERDICT;
    try {
      code = exitCode.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | TimeoutException e) {
      // The run did not get to its verdict, which the code says.
    }
    // System.exit would wait for this very hook.
    Runtime.getRuntime().halt(code);
  }

  public boolean isRaised() {
    return raised;
  }

  /** Call once everything is written: after a Ctrl-C, this ends the process. */
  public int exitWith(int code) {
    exitCode.complete(code);
    return code;
  }

  @Override
  public void close() {
    exitCode.complete(NO_VERDICT);
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running, and ends the process.
    }
  }
}
