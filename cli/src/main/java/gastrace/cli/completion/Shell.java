package gastrace.cli.completion;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A shell, and its script that looks the cursor's context up in a table of words. */
public enum Shell {
  BASH(
      """
      # gastrace completion for bash. Source it from ~/.bashrc.
      _gastrace_words() {
        case $1 in
      %s    *) return 1 ;;
        esac
      }
      _gastrace() {
        local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} command= offered= listed=
        ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}
        # Bash splits --option=value into three words.
        if [[ $current == = ]]; then current=; elif [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD-2]}; fi
        if [[ $previous != -?* ]] || ! _gastrace_words "$command:$previous"; then
          if [[ $current == -* ]]; then _gastrace_words "$command:-"; else _gastrace_words "$command:"; fi
        fi
        [[ $current == *,* ]] && listed=${current%%,*},
        COMPREPLY=($(compgen -P "$listed" -W "$offered" -- "${current##*,}"))
      }
      complete -o default -F _gastrace gastrace
      """,
      "    '%s') offered='%s' ;;\n"),
  ZSH(
      """
      #compdef gastrace
      # gastrace completion for zsh. Source it after compinit, or put it on $fpath as _gastrace.
      _gastrace() {
        local -A table=(
      %s  )
        local command= previous=$words[CURRENT-1] place
        ((CURRENT > 2)) && command=$words[2]
        if [[ $PREFIX == --*=* ]]; then previous=${PREFIX%%%%=*}; compset -P 1 '*='; fi
        place=$command:$previous
        if [[ $previous != -?* ]] || ((!${+table[$place]})); then
          if [[ $PREFIX == -* ]]; then place=$command:-; else place=$command:; fi
        fi
        if [[ -n $table[$place] ]]; then compset -P '*,'; compadd -- ${=table[$place]}; else _files; fi
      }
      if [[ $funcstack[1] == _gastrace && $zsh_eval_context[-1] != file ]]; then _gastrace; else compdef _gastrace gastrace; fi
      """,
      "    '%s' '%s'\n"),
  POWERSHELL(
      """
      # gastrace completion for PowerShell. Dot-source it from $PROFILE.
      Register-ArgumentCompleter -Native -CommandName gastrace, gastrace.cmd -ScriptBlock {
        param($current, $line, $cursor)
        $table = [hashtable]::new([StringComparer]::Ordinal)
      %s  $before = @($line.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { "$_" })
        $command = if ($before.Count -gt 1) { $before[1] } else { '' }
        $place = $command + ':' + $before[-1]
        if ($before[-1] -notlike '-?*' -or -not $table.ContainsKey($place)) {
          $place = if ($current.StartsWith('-')) { $command + ':-' } else { $command + ':' }
        }
        "$($table[$place])".Split(' ') | Where-Object { $_ -and $_.StartsWith($current) } |
          ForEach-Object { [System.Management.Automation.CompletionResult]::new($_) }
      }
      """,
      "  $table['%s'] = '%s'\n");

  private final String template;
  private final String row;

  Shell(String template, String row) {
    this.template = template;
    this.row = row;
  }

  /** Takes the words for each context, from {@link Completions#of}. */
  public String script(Map<String, List<String>> words) {
    StringBuilder table = new StringBuilder();
    new TreeMap<>(words)
        .forEach(
            (context, offered) -> table.append(row.formatted(context, String.join(" ", offered))));
    return template.formatted(table);
  }
}
