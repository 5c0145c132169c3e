/**
 * Checks that each stream holds what it claims to, by balancing its events against one another and
 * against the other side's.
 */
@NullMarked
package gastrace.parsers.model.audit;

import org.jspecify.annotations.NullMarked;
