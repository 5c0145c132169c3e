/** Everything that happened in a trace, packed small and indexed for questions. */
@NullMarked
package gastrace.cli.query.history;

import org.jspecify.annotations.NullMarked;
