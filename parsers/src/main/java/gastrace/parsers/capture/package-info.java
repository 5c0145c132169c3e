/** The JSON capture, read and written. */
@NullMarked
package gastrace.parsers.capture;

import org.jspecify.annotations.NullMarked;
