/** Everything that happened in a trace, packed small and indexed for questions. */
@NullMarked
package gastrace.cli.history;

import org.jspecify.annotations.NullMarked;
