/** What each command answers, worked out from the history. */
@NullMarked
package gastrace.cli.query.answer;

import org.jspecify.annotations.NullMarked;
