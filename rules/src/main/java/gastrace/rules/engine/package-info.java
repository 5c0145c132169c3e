/** What a rule is, what it reports, and how rules are run over a trace. */
@NullMarked
package gastrace.rules.engine;

import org.jspecify.annotations.NullMarked;
