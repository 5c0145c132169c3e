package gastrace.cli.command;

import gastrace.cli.completion.Completions;
import gastrace.cli.completion.Shell;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Prints a shell's completion script. */
@Command(
    name = "completion",
    description = "Print the script that completes commands, options and rules in a shell.",
    footer = {
      "",
      "bash:       source <(gastrace completion bash)",
      "zsh:        source <(gastrace completion zsh)",
      "PowerShell: gastrace completion powershell | Out-String | Invoke-Expression"
    })
final class CompletionCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(paramLabel = "SHELL", description = "bash, zsh or powershell.")
  private Shell shell = Shell.BASH;

  CompletionCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    String script = shell.script(Completions.of(Main.commandLine(console, "").getCommandSpec()));
    console.print(out -> out.write(script));
    return 0;
  }
}
