/** Shell completion, generated from the commands' own options. */
@NullMarked
package gastrace.cli.completion;

import org.jspecify.annotations.NullMarked;
