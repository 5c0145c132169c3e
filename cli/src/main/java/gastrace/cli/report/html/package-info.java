/** The report as one HTML file: a record of each match, and the page that draws it. */
@NullMarked
package gastrace.cli.report.html;

import org.jspecify.annotations.NullMarked;
