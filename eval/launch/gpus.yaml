# One machine, one process for each GPU:
#   accelerate launch --config_file eval/launch/gpus.yaml --num_processes 4 eval/run.py ...
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
num_machines: 1
num_processes: 2
gpu_ids: all
mixed_precision: "no"  # run.py's --precision decides
use_cpu: false
