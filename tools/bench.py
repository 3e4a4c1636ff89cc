"""`make bench`: all that a reader or a teacher waits for. Nothing else should be running."""

import bench_boxes
import bench_build
import bench_homework
import bench_sine
import bench_site
import bench_worksheets

if __name__ == "__main__":
    for benchmark in bench_boxes, bench_site, bench_worksheets, bench_homework, bench_build, bench_sine:
        benchmark.main()
