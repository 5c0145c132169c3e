/** Advice and proof that several rules share. */
@NullMarked
package gastrace.rules.wording;

import org.jspecify.annotations.NullMarked;
