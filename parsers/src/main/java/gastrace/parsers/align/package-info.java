/** Which streams belong together, which client is which, their clock offsets, and the merge. */
@NullMarked
package gastrace.parsers.align;

import org.jspecify.annotations.NullMarked;
