/** Writes what one machine sees, as a capture or an engine log. */
@NullMarked
package gastrace.testdata.output;

import org.jspecify.annotations.NullMarked;
