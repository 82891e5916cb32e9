# Two CPU processes on one machine:
#   ACCELERATE_USE_CPU=1 accelerate launch --config_file eval/launch/cpus.yaml eval/run.py ...
# MULTI_GPU is only accelerate's name for its process launcher: with --cpu it starts one process.
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
num_machines: 1
num_processes: 2
main_process_ip: 127.0.0.1
mixed_precision: "no"  # run.py's --precision decides
use_cpu: false
