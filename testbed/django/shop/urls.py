import json

from django.contrib import admin
from django.http import JsonResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from .models import Customer, Order, Product


def state(request):
    """The database, for judging a task. No page links here."""
    products = [
        {
            "name": product.name,
            "category": product.category,
            "price": product.price,
            "stock": product.stock,
            "listed": product.listed,
            "tags": [tag.name for tag in product.tags.all()],
        }
        for product in Product.objects.order_by("id").prefetch_related("tags")
    ]
    orders = [
        {
            "number": order.number,
            "customer": order.customer.name,
            "status": order.status,
            "due": order.due,
            "lines": [{"product": line.product.name, "quantity": line.quantity} for line in order.lines.all()],
        }
        for order in Order.objects.prefetch_related("customer", "lines__product")
    ]
    customers = list(Customer.objects.order_by("id").values("name", "email", "country", "newsletter"))
    return JsonResponse({"customers": customers, "products": products, "orders": orders})


@csrf_exempt
@require_POST
def add_customers(request):
    """Seeds more customers, for a job on a long list. No page links here."""
    Customer.objects.bulk_create(Customer(**fields) for fields in json.load(request))
    return JsonResponse({})


urlpatterns = [path("admin/", admin.site.urls), path("state", state), path("customers", add_customers)]
