/** The one vocabulary that logs and captures both become. */
@NullMarked
package gastrace.parsers.event;

import org.jspecify.annotations.NullMarked;
